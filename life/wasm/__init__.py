"""A small, typed subset of Python, compiled to WebAssembly with SIMD. It knows nothing of Life.

`language` says what the subset is, `compiler` and `tracing` turn it into functions, `binary` links
those into a module, and `hosts` runs it.
"""
