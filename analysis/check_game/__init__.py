"""Is my game's file sound?"""
