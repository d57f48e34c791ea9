"""Does this policy work, how fast is it, and how strong?"""
