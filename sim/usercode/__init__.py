"""Freezes, signs, compiles and explains a user's function. It knows nothing of games."""
