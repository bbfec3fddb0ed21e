"""The tool by which a model moves, in Inspect and in MCP. One tool may serve several games."""

from typing import Any

from wordboard.games import AnyDefinition, MoveField

NAME = "move"


def description(*games: AnyDefinition, **other_arguments: str) -> str:
    others = "".join(f'"{name}": "{value}", ' for name, value in other_arguments.items())
    examples = "; ".join(
        f'in {each.kind.name}, {{{others}"move": {each.wording.move_example}}}' for each in games
    )
    return f"Play one move. A refused move costs no turn. For example: {examples}"


def schema(*games: AnyDefinition) -> dict[str, Any]:
    """Return the JSON Schema of the tool's parameter `move`. It has no unions, which some MCP hosts cannot take."""
    last = max(max(each.notation.grid.cells[-1]) for each in games)
    fields = {key: field for each in games for key, field in each.wording.move_fields.items()}
    return {
        "type": "object",
        "properties": {key: _property(field, last) for key, field in fields.items()},
        "description": "The move. Leave out the fields that it does not need.",
    }


def _property(field: MoveField, last: int) -> dict[str, Any]:
    if field.choices:
        return {"type": "string", "enum": list(field.choices), "description": f"{field.meaning}."}
    pair = {"items": {"type": "integer", "minimum": 0, "maximum": last}, "minItems": 2, "maxItems": 2}
    return {"type": "array", **pair, "description": f"{field.meaning}, as [row, col]."}
