"""Draws a game, as a page to step through."""
