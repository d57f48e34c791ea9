"""What is drawn for Gisborne alone."""
