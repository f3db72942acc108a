"""Plays strategies fast. It owns all randomness, and holds no knowledge of any one strategy."""
