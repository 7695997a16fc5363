"""The only code that imports the browser's modules."""
