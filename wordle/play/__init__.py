"""The player's tools: the assistant, the game, the review and histories. Nothing in the laboratory needs them."""
