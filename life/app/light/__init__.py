"""First light: a small board, shown and played in MicroPython until Pyodide has come."""
