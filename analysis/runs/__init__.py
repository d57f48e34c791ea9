"""Plays matches on threads or a cluster, and keeps their games on disk."""
