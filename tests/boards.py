"""Boards and records that several tests use."""

import json
from pathlib import Path

GOLDEN = Path(__file__).parent / "golden"

DEALT = ["RXS##", "OXEI#", "SL.LC", "#EREC", "##EOI"]  # Excelsior's deal for the seed "demo"
ONE_FROM_THE_END = ["COR##", "I.OS#", "XEXES", "#RILL", "##CEE"]  # finished by the step from [0, 2]


def drawn(*rows, fill="."):
    """A WordMove board with these rows in its top left corner."""
    return [row.ljust(13, fill) for row in (*rows, *[""] * (13 - len(rows)))]


def golden(name):
    return json.loads((GOLDEN / f"{name}.json").read_text("utf-8"))


# Excelsior's golden game, after a step out and back.
WITH_A_DETOUR = {
    "game": "excelsior",
    "seed": "demo",
    "moves": [{"from": [1, 1]}, {"from": [2, 2]}, *golden("excelsior")["moves"]],
}


def without_submitted(replayed):
    """An answer of `replay`, less the one field that its last position cannot vouch for."""
    return {key: value for key, value in replayed.items() if key != "submitted"}
