"""Word lists: reading them, the bundled ones, and statistics of their letters and words."""
