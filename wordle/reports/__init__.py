"""Running the notebooks, and keeping what they make."""
