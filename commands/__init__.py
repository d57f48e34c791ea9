"""One module for each command: it parses, calls and prints. Slow imports wait until a command runs."""
