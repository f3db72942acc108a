"""The machine that we run on: files, notes and progress bars."""
