"""How do I win? A few tips, found by search and proved on fresh deals."""
