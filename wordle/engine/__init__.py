"""Many games at once. Each way here gives the games that game.py gives one at a time."""
