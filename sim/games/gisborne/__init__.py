"""Gisborne, a card-play race."""
