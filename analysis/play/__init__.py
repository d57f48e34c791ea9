"""How do I fare against the bots?"""
