"""Monte Carlo strategy and balance analysis for the board games Gisborne and Survive."""

__version__ = "0.1.0"
