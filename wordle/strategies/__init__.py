"""The built-in strategies, and the adapter that makes a user's function one of them."""
