"""The tool by which a model moves, in Inspect and in MCP."""

from typing import Any

NAME = "move"
_EXAMPLES = {
    "excelsior": '{"move": {"from": [2, 1]}}',
    "wordmove": '{"move": {"type": "move", "from": [0, 5], "to": [1, 5]}}',
}


def description(*games: str) -> str:
    examples = "; ".join(f"in {game}, {_EXAMPLES[game]}" for game in games)
    return f"Play one move. A refused move costs no turn. For example: {examples}"


def schema(*games: str) -> dict[str, Any]:
    """That of its one parameter, `move`. It has no unions, which some MCP hosts cannot take."""
    last = 12 if "wordmove" in games else 4

    def cell(meaning: str) -> dict[str, Any]:
        pair = {"items": {"type": "integer", "minimum": 0, "maximum": last}, "minItems": 2, "maxItems": 2}
        return {"type": "array", **pair, "description": f"{meaning}, as [row, col]."}

    fields = {"from": cell("The cell of the letter that moves")}
    if "wordmove" in games:
        kinds = ["move", "mark", "submit", "scramble"]
        fields["type"] = {"type": "string", "enum": kinds, "description": "In wordmove, the kind of move."}
        fields["to"] = cell("In wordmove, the cell that the letter goes to")
        fields["at"] = cell("In wordmove, the cell of the letter to mark")
    return {
        "type": "object",
        "properties": fields,
        "description": "The move. Leave out the fields that it does not need.",
    }
