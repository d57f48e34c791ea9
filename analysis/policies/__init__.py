"""What can I play with, and how do I write my own?"""
