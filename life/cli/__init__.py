"""The `life` command."""
