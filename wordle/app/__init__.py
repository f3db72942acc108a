"""The command line, and running the notebooks."""
