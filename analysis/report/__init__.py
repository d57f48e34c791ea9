"""The balance report: its experiments, and its findings as data."""
