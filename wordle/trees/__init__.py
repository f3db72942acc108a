"""Decision trees: a strategy written out in full, its file formats, and the check of anyone's tree."""
