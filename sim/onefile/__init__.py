"""A game in one file: makes a `Game` of a declared state and a few plain functions."""
