"""Seats a line-up at a game, and plays it."""
