"""The soup search: random starts from a seed, run in batches, and the totals of what they leave."""
