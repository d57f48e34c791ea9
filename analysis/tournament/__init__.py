"""Which strategy is best, and what beats it?"""
