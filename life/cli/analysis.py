"""`life identify` and `life census`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from life.cli import Commands, source
from life.cli.console import finish_showing
from life.engines.running import parse_generations
from life.tasks import T, Task

if TYPE_CHECKING:
    from life.analysis.census import Census, Tally
    from life.analysis.identify import Identity


def register(commands: Commands) -> None:
    naming = commands.add_parser("identify", help="say what a pattern is, or what becomes of it")
    counting = commands.add_parser("census", help="run a pattern until it settles, and count it")
    for parser, command in ((naming, identify), (counting, census)):
        _add_arguments(parser)
        parser.set_defaults(command=command)


def _add_arguments(parser: ArgumentParser) -> None:
    source.add_arguments(parser)
    parser.add_argument("--rule", metavar="R", help="in place of the file's")
    parser.add_argument(
        "-g", "--generations", metavar="N", help="look no further ahead; default: 1e7"
    )
    parser.add_argument("--seconds", type=float, metavar="S", help="look no longer; default: 30")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")


def _analysed(analyse: Callable[..., Task[T]], options: Namespace) -> tuple[T, int]:
    """The answer, and the generation that the pattern was given at."""
    budget: dict[str, float] = {}
    if options.generations is not None:
        budget["generations"] = parse_generations(options.generations)
    if options.seconds is not None:
        budget["seconds"] = options.seconds
    world = source.read(options, options.rule).world
    return finish_showing("Looking", analyse(world, **budget)), world.generation


def identify(options: Namespace) -> None:
    from life.analysis.identify import identify

    found, given_at = _analysed(identify, options)
    print(json.dumps(_identity_fields(found)) if options.json else _identity_text(found, given_at))


def census(options: Namespace) -> None:
    from life.analysis.census import census

    found, _ = _analysed(census, options)
    fields = {"objects": found.objects, **vars(found), "tallies": _tally_fields(found.tallies)}
    print(json.dumps(fields) if options.json else _census_text(found))


def _tally_fields(tallies: "tuple[Tally, ...]") -> list[dict[str, Any]]:
    return [
        {name: value for name, value in vars(tally).items() if name != "pattern"}
        for tally in tallies
    ]


def _identity_fields(found: "Identity") -> dict[str, Any]:
    dy, dx = sorted([abs(found.dx), abs(found.dy)])
    unsigned = {"dx": dx, "dy": dy, "displacement": [found.dx, found.dy]}
    return vars(found) | unsigned | {"emits": _tally_fields(found.emits)}


def _identity_text(found: "Identity", given_at: int) -> str:
    settles = "Already settled by" if found.generation == given_at > 0 else "Settles at"
    headline = {
        "unknown": f"Unknown: no repeat was found up to generation {found.looked:,}",
        "dies": f"Dies at generation {found.generation or 0:,}",
        "settles": f"{settles} generation {found.generation or 0:,}",
    }.get(found.type, found.type.capitalize())
    emits = ", ".join(f"{tally.count:,} × {tally.name or tally.code}" for tally in found.emits)
    low, high = found.population or (None, None)
    facts = {
        "Becomes": found.becomes,
        "Period": found.period and f"{found.period:,}",
        "Mod": found.mod != found.period and found.mod and f"{found.mod:,}",
        "Displacement": found.speed and f"({found.dx}, {found.dy})",
        "Speed": found.speed,
        "Lap of the board": found.lap and f"{found.lap:,} generations",
        "Leaving" if found.type == "settles" else "Each period": emits,
        "Growth": found.growth and f"{found.growth:.4g} cells a generation",
        "Population": low and (f"{low:,}" if low == high else f"{low:,} to {high:,}"),
        "Heat": found.heat and f"{found.heat:.2f}",
        "Volatility": found.volatility and f"{found.volatility:.2f}",
        "Strict volatility": found.strict_volatility is not None
        and f"{found.strict_volatility:.2f}",
        "Works in": found.rules and " to ".join(found.rules),
        "apgcode": found.apgcode,
        "Catagolue": found.catagolue,
        "Seen to hold until": found.growth and f"generation {found.looked:,}",
    }
    name, rest = [("Name", found.name)] * bool(found.name), [it for it in facts.items() if it[1]]
    lines = table(name + rest)
    # The name is that of the pattern as given, and the rest is of what it settles to.
    if found.type == "settles" and name and rest:
        lines.insert(1, "From then on")
    return "\n".join([headline, *lines])


def _census_text(found: "Census") -> str:
    state = "Settled at" if found.settled else "Did not settle. Counted at"
    if found.already_settled and found.generation:
        state = "Already settled by"
    digits = max((len(f"{tally.count:,}") for tally in found.tallies), default=0)
    rows = [
        (f"{tally.count:>{digits},}", tally.name or "", sort_of(tally), tally.code)
        for tally in found.tallies
    ]
    lines = [f"{state} generation {found.generation:,}", *(table(rows) or ["  No objects"])]
    if found.unresolved:
        lines.append(f"Cells in no object: {found.unresolved:,}")
    return "\n".join(lines)


def sort_of(tally: "Tally") -> str:
    if tally.speed:
        return f"{tally.speed} spaceship"
    return f"period {tally.period} oscillator" if tally.period > 1 else tally.type


def table(rows: "list[Any]") -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
