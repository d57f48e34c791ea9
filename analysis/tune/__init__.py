"""What are this strategy's best parameters?"""
