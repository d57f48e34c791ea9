"""A folder for each game that has pictures of its own."""
