"""Pictures of worlds: one renderer for the page, the command and notebooks."""
