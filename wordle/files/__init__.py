"""Text in and out: safe writes, word files, typed notation and our formats. Nothing here knows of games."""
