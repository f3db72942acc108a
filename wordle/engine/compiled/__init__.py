"""The Numba loops that play pools. Nothing here knows a strategy by name."""
