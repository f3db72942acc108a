"""From the name of a strategy to its figures: `simulate`, `expected`, `compare`, `waste` and their results."""
