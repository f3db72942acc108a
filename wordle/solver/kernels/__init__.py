"""The solver's compiled loops. A property test holds them to the exhaustive search in tests/plain.py."""
