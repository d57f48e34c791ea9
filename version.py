"""The release, apart from the root so that every layer may read it."""

__version__ = "0.1.0"
