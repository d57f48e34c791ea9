"""Charts. `chart` and `colours` are the foundation, `estimates` the common form; the rest draw one result."""
