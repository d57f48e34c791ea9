"""Policies that are networks: their weights, their play and their practice games."""
