"""What should I do here?"""
