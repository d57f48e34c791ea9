"""Draws the balance report, as a page or as Markdown."""
