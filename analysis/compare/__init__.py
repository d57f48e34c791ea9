"""What does this rule, parameter or other bot change?"""
