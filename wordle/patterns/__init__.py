"""Patterns for many words at once. It knows only a rule and some words."""
