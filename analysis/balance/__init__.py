"""What is the smallest change that fixes the game?"""
