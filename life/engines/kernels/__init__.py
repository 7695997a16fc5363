"""The compiled engines' inner loops, in the subset of Python that `life.wasm` compiles.

These files share one namespace. `PLANES` is replaced by the number of bit planes in the rule's
states, and the rule itself arrives as the two functions that `block` declares.
"""
