"""How things are shown to a reader: names, tables, tiles and progress bars."""
