"""Survive, an escape from a sinking island."""
