"""What the page of `play` shows, as JSON."""
