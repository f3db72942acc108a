"""Decision trees: the data, its file formats, and replaying one on the real game."""
