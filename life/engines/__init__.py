"""Ways to advance a world. `choice` picks one by name."""
