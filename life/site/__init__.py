"""Building the static site, and serving it on this computer."""
