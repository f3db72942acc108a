"""The same games as game.py, sooner.

`patterns/` stands below the game, and colours many words at once. `games/` stands above it, and plays many games at
once. `compiled/` has the Numba loops of both, and is loaded only when one of them is first needed.
"""
