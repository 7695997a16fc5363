"""Where the rule comes in, for the engines that step blocks."""

from collections.abc import Callable

from life.engines.kernels.layout import ALTERNATES, BLOCK, LOOKS_UP
from life.engines.kernels.lookup import look_up_block
from life.wasm.language import i64

# The rule's circuit: these step the block at an address, from an even generation or an odd one.
step_even: Callable[[int], None]
step_odd: Callable[[int], None]


def evolve_block(parity: int, generations: int) -> None:
    if LOOKS_UP:
        look_up_block(generations)
    else:
        for generation in range(parity, parity + generations):
            if generation & i64[ALTERNATES]:
                step_odd(BLOCK)  # noqa: F821 - supplied for each rule
            else:
                step_even(BLOCK)  # noqa: F821
