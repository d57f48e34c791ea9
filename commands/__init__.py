"""A module for each command, with its terminal output. Slow imports wait until a command runs."""
