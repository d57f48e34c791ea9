"""What the analysis knows of Survive alone."""
