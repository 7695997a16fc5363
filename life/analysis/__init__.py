"""What a pattern is, what it leaves behind, and why a cell does what it does."""
