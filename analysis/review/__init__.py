"""What did I do wrong?"""
