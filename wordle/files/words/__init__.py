"""Reading word files as people really save them.

`layouts` finds a file's form, which turns all of its text into entries. `reader` then accounts for each entry: it is a
word, or it is skipped for a reason that is shown, or it holds a word that the form has no place for, and the file is
refused.
"""
