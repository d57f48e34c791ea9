"""What the analysis knows of Gisborne alone."""
