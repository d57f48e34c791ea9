"""A folder for each game that knows more of itself than the defaults do."""
