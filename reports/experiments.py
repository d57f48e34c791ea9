"""The public experiments. They live here because `out` gets charts, which `analysis` does not draw.

Each is `exporting(analysis function, its charts)`, and the package's `__init__` names this module as its home.
"""
