"""Draws results for the terminal and the page. Computes no statistics."""
