"""The exact solver: the least total of guesses over all answers. docs/solver.md explains it."""
