"""Runs experiments and stores them: tables in, tables and findings out."""
