"""The balance report: its experiments, and its findings as data. A game's own part is in `analysis/GAME`."""
