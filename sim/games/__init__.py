"""A folder for each game: its rules, settings and policies."""
