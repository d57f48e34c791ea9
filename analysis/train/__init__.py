"""`train`: a network that learns the game by playing it."""
