"""What is drawn for Survive alone."""
