"""Marshmallow fields that take exactly what JSON Schema takes, and say what to fix.

The stock ones take "5" for an integer and "yes" for a boolean, refuse 17.0, and check a list's length
only after all of its items.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import islice, repeat
from typing import Any

import marshmallow
from marshmallow import ValidationError

from wordboard.core.arguments import MAX_COUNT
from wordboard.core.grid import Cell, Grid
from wordboard.wire import limits
from wordboard.wire.older import terms_in_meta

_KINDS = {
    dict: "an object",
    list: "an array",
    str: "a string",
    bool: "a boolean",
    int: "a number",
    float: "a number",
    type(None): "null",
}
UNKNOWN = "is not a known field"


def _wrong_kind(wanted: str, value: object) -> ValidationError:
    return ValidationError(f"must be {wanted}, not {_KINDS.get(type(value), f'a {type(value).__name__}')}")


def _one_of(choices: tuple[str, ...]) -> str:
    return "must be " + " or ".join(f"'{choice}'" for choice in choices)


class Field(marshmallow.fields.Field[Any]):
    default_error_messages = {"required": "is required"}  # noqa: RUF012

    def make_error(self, key: str, **kwargs: Any) -> ValidationError:
        """Refuse null like any other value of the wrong kind, with a message that says what is wanted."""
        if key == "null":
            self._deserialize(None, None, None)
        return super().make_error(key, **kwargs)


class Schema(marshmallow.Schema):
    error_messages = {"unknown": UNKNOWN}  # noqa: RUF012

    def read(self, value: Any) -> Any:
        """Load a value as `load` does, but safely for a value of any kind and size."""
        if type(value) is not dict:
            raise _wrong_kind("an object", value)
        if value.keys() <= self._keys:
            return self.load(value, unknown=marshmallow.EXCLUDE)  # there is nothing unknown to look for
        # Marshmallow would report every unknown key, however many there are.
        kept = (*self._keys & value.keys(), *islice(value, 2 * limits.SCHEMA_ERRORS))
        return self.load({key: value[key] for key in kept})

    @cached_property
    def _keys(self) -> set[str]:
        return {field.data_key or name for name, field in self.fields.items()}


class _Request(Schema):
    def read(self, value: Any) -> Any:
        if type(value) is dict and None in value.values():
            optional = {key for key, field in self.fields.items() if not field.required}
            value = {key: each for key, each in value.items() if each is not None or key not in optional}
        return super().read(value)


class _Record(_Request):
    def read(self, value: Any) -> Any:
        record = super().read(value)
        if "start" in record or "max_turns" in record:
            return record
        return record | terms_in_meta(value.get("meta"), len(record["moves"]))


def _build(kind: type[Schema], fields: dict[str, Field], **options: Any) -> Schema:
    built = kind.from_dict(dict(fields))(**options)
    assert isinstance(built, Schema)
    return built


def schema(**fields: Field) -> Schema:
    return _build(Schema, fields)


def request(**fields: Field) -> Schema:
    """Make a schema that reads null in an optional field as left out, which is how Java and C# write one."""
    return _build(_Request, fields)


def record(**fields: Field) -> Schema:
    """Make the schema of a request that is a record. It upgrades a record that an earlier release wrote."""
    return _build(_Record, fields)


def lenient(**fields: Field) -> Schema:
    """Make a schema that ignores the fields that it does not know."""
    return _build(Schema, fields, unknown=marshmallow.EXCLUDE)


class Nested(Field):
    """A JSON object with a schema. If `build` is given, it is called with the members by name."""

    def __init__(self, inner: Schema, build: Callable[..., Any] | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.inner, self.build = inner, build

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        members = self.inner.read(value)
        return self.build(**members) if self.build else members


class Tagged(Field):
    """One of several kinds of object, told apart by `type`. An object without a `type` is of the first kind."""

    def __init__(self, kinds: Mapping[str, Field], **options: Any) -> None:
        super().__init__(**options)
        self.kinds = kinds
        self._tags = tuple(kinds)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if type(value) is not dict:
            raise _wrong_kind("an object", value)
        members = dict(value)
        tag = members.pop("type", self._tags[0])
        if tag not in self._tags:
            raise ValidationError({"type": [_one_of(self._tags)]})
        return self.kinds[tag].deserialize(members)


class Ignored(Field):
    """A JSON object that is accepted and not kept, so that a large one is freed at once."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> None:
        if type(value) is not dict:
            raise _wrong_kind("an object", value)


class Array(Field):
    def __init__(self, item: Field, most: int, least: int = 0, **options: Any) -> None:
        super().__init__(**options)
        self.item, self.most, self.least = item, most, least

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        if type(value) is not list:
            if value == {} and not self.least:  # as Lua and PHP may write an empty list
                way = "write it as []" if self.required else "write it as [], or leave it out"
                raise ValidationError(f"must be an array, not an object; if it is empty, {way}")
            raise _wrong_kind("an array", value)
        if not self.least <= len(value) <= self.most:
            bound = "exactly" if self.least == self.most else "at most"
            raise ValidationError(f"must have {bound} {self.most} items, not {len(value)}")
        return _load_items(repeat(self.item), value)


def _load_items(fields: Iterable[Field], values: list[Any]) -> list[Any]:
    items, faults = [], {}
    for index, (field, value) in enumerate(zip(fields, values, strict=False)):
        try:
            items.append(field.deserialize(value))
        except ValidationError as error:
            faults[index] = error.messages
            if len(faults) == limits.SCHEMA_ERRORS:
                break
    if faults:
        raise ValidationError(faults)
    return items


class Table(Field):
    """A JSON object with any keys, whose values are all of one kind."""

    def __init__(self, item: Field, wanted: str = "a table of names", **options: Any) -> None:
        super().__init__(**options)
        self.item, self.wanted = item, wanted

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[str, Any]:
        if type(value) is not dict:
            raise _wrong_kind(self.wanted, value)
        table = {}
        for key, item in value.items():
            try:
                table[key] = self.item.deserialize(item)
            except ValidationError as error:
                raise ValidationError({key: error.messages}) from None
        return table


class Integer(Field):
    def __init__(self, low: int, high: int, **options: Any) -> None:
        super().__init__(**options)
        self.low, self.high = low, high

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) is not int and type(value) is not float:
            raise _wrong_kind("an integer", value)
        if not (self.low <= value <= self.high and value == int(value)):
            raise ValidationError(f"must be an integer from {self.low} to {self.high}")
        return int(value)


COUNT = Integer(0, MAX_COUNT)
RULES = Integer(-limits.SAFE_INTEGER, limits.SAFE_INTEGER)


class Boolean(Field):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if type(value) is not bool:
            raise _wrong_kind("true or false", value)
        return value


class Text(Field):
    def __init__(self, longest: int = limits.STRING_LENGTH, **options: Any) -> None:
        super().__init__(**options)
        self.longest = longest

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if type(value) is not str:
            raise _wrong_kind("a string", value)
        if len(value) > self.longest:
            raise ValidationError(f"must have at most {self.longest} characters, not {len(value)}")
        return value


class Seed(Text):
    """A string, or an integer that stands for its decimal text."""

    _number = Integer(0, limits.SAFE_INTEGER)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if type(value) in (int, float):
            return str(self._number.deserialize(value))
        return super()._deserialize(value)


class Choice(Field):
    def __init__(self, *choices: str, **options: Any) -> None:
        super().__init__(**options)
        self.choices = choices

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if value not in self.choices:
            raise ValidationError(_one_of(self.choices))
        return value


class Coordinates(Field):
    def __init__(self, grid: Grid, **options: Any) -> None:
        super().__init__(**options)
        self.grid = grid
        self._axes = Integer(0, grid.height - 1), Integer(0, grid.width - 1)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Cell:
        if type(value) is not list or len(value) != 2:
            raise ValidationError(f"must be [row, col], {self.grid.extent}")
        row, col = _load_items(self._axes, value)
        return row, col


class Shortcut(Field):
    """A field with a fast path, for values so numerous that their schema would cost more than the rules.

    `quick` loads a value that is just as we write it. For any other it returns None, and `field` takes over.
    """

    def __init__(self, quick: Callable[[Any], Any], field: Field, **options: Any) -> None:
        super().__init__(**options)
        self.quick, self.field = quick, field

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        loaded = self.quick(value)
        return self.field.deserialize(value) if loaded is None else loaded


def plain_cell(value: Any, grid: Grid) -> Cell | None:
    if type(value) is list and len(value) == 2:
        row, col = value
        if type(row) is type(col) is int and 0 <= row < grid.height and 0 <= col < grid.width:
            return row, col
    return None
