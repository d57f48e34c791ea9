"""Who wins with this line-up?"""
