"""Read the games that people kept. docs/review.md shows each form.

`reader` tells a file's form from its structure, and hands it to one of three readers:

- `records`: a table with a header, or JSON, read by the names of its fields;
- `chats`: share texts among other talk, in the messages that `senders` tells apart;
- `diaries`: typed guesses.

Each of them adds its games to a `Log`, which lists what was left out and, with `remarks`, keeps the players apart.
"""
