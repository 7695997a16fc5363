"""The compiled engines' inner loops, in the subset of Python that `life.wasm` compiles.

These files share one namespace. The first constants of `layout` are replaced to suit the rule, and
its circuit arrives as the functions that `evolving` and `windows` declare.
"""
