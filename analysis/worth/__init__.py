"""What is each card, tile, place and action worth?"""
