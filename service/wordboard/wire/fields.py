"""Marshmallow fields that take exactly what JSON Schema takes.

The stock ones take "5" for an integer and "yes" for a boolean, refuse 17.0, and check a list's length
only after all of its items.
"""

from collections.abc import Callable, Collection, Mapping
from itertools import islice
from typing import Any

import marshmallow
from marshmallow import ValidationError, missing

from wordboard.core.grid import Cell
from wordboard.wire import limits

_KINDS = {
    dict: "an object",
    list: "an array",
    str: "a string",
    bool: "a boolean",
    int: "a number",
    float: "a number",
    type(None): "null",
}
_REQUIRED = "is required"
UNKNOWN = "is not a known field"


def _wrong_kind(wanted: str, value: object) -> ValidationError:
    return ValidationError(f"must be {wanted}, not {_KINDS.get(type(value), f'a {type(value).__name__}')}")


class Field(marshmallow.fields.Field[Any]):
    """A field whose `read` is its whole check. It skips the hooks that marshmallow sets up for every value."""

    def __init__(self, *, required: bool = False) -> None:
        # No other option is taken: `validate=`, `load_default=` and the like would be skipped with the hooks.
        super().__init__(required=required)

    def deserialize(self, value: Any, attr: str | None = None, data: Any = None, **kwargs: Any) -> Any:
        if value is not missing:
            return self.read(value)
        if self.required:
            raise ValidationError(_REQUIRED)
        return missing

    def read(self, value: Any) -> Any:
        raise NotImplementedError


class Schema(marshmallow.Schema):
    error_messages = {"unknown": UNKNOWN}  # noqa: RUF012

    def read(self, value: Any) -> Any:
        if type(value) is not dict:
            raise _wrong_kind("an object", value)
        if value.keys() <= self.load_fields.keys():  # there is nothing unknown for marshmallow to look for
            return self.load(value, unknown=marshmallow.EXCLUDE)
        # Marshmallow would report every unknown key, however many there are.
        kept = (*self.load_fields.keys() & value.keys(), *islice(value, 2 * limits.SCHEMA_ERRORS))
        return self.load({key: value[key] for key in kept})


class _Request(Schema):
    def read(self, value: Any) -> Any:
        if type(value) is dict and None in value.values():
            unset = [
                key for key, field in self.fields.items() if not field.required and value.get(key) is None
            ]
            value = {key: member for key, member in value.items() if key not in unset}
        return super().read(value)


def _build(kind: type[Schema], fields: dict[str, Field]) -> Schema:
    built = kind.from_dict(dict(fields))()
    assert isinstance(built, Schema)
    return built


def schema(**fields: Field) -> Schema:
    return _build(Schema, fields)


def request(**fields: Field) -> Schema:
    """A schema that takes null for an optional field left out, which is how Java and C# write one."""
    return _build(_Request, fields)


def lenient(**fields: Field) -> Schema:
    """A schema that ignores the fields that it does not know."""
    built = schema(**fields)
    built.unknown = marshmallow.EXCLUDE
    return built


class Nested(Field):
    def __init__(self, inner: Schema, *, required: bool = False) -> None:
        super().__init__(required=required)
        self.inner = inner
        fields: dict[str, Any] = inner.load_fields
        self._readers = {key: field.read for key, field in fields.items()}
        self._needed = {key for key, field in fields.items() if field.required}

    def read(self, value: Any) -> Any:
        # A second load costs a twentieth of a move, so the inner schema loads only what has faults to list.
        if type(value) is dict and self._needed <= value.keys():
            try:
                return {key: self._readers[key](member) for key, member in value.items()}
            except (KeyError, ValidationError):
                pass
        return self.inner.read(value)


class Integer(Field):
    def __init__(self, low: int, high: int, *, required: bool = False) -> None:
        super().__init__(required=required)
        self.low, self.high = low, high

    def read(self, value: Any) -> int:
        if type(value) is int or type(value) is float:
            if self.low <= value <= self.high and value == int(value):
                return int(value)
            raise ValidationError(f"must be an integer from {self.low} to {self.high}")
        raise _wrong_kind("an integer", value)


class Boolean(Field):
    def read(self, value: Any) -> bool:
        if type(value) is not bool:
            raise _wrong_kind("true or false", value)
        return value


class Text(Field):
    def __init__(self, longest: int = limits.STRING_LENGTH, *, required: bool = False) -> None:
        super().__init__(required=required)
        self.longest = longest

    def read(self, value: Any) -> str:
        if type(value) is not str:
            raise _wrong_kind("a string", value)
        if len(value) > self.longest:
            raise ValidationError(f"must have at most {self.longest} characters, not {len(value)}")
        return value


class Choice(Field):
    def __init__(self, *choices: str, required: bool = False) -> None:
        super().__init__(required=required)
        self.choices = choices

    def read(self, value: Any) -> Any:
        if value not in self.choices:
            raise ValidationError("must be " + " or ".join(f"'{choice}'" for choice in self.choices))
        return value


class Seed(Text):
    """A string, or an integer that stands for its decimal text."""

    _number = Integer(0, limits.SAFE_INTEGER)

    def read(self, value: Any) -> str:
        return str(self._number.read(value)) if type(value) in (int, float) else super().read(value)


class Ignored(Field):
    """Any object. It is not kept, so a large one is freed at once."""

    def read(self, value: Any) -> None:
        if type(value) is not dict:
            raise _wrong_kind("an object", value)


class Coordinates(Field):
    def __init__(self, size: int, *, required: bool = False) -> None:
        super().__init__(required=required)
        self.size = size
        self._pair = Array(Integer(0, size - 1), 2, 2)

    def read(self, value: Any) -> Cell:
        if type(value) is not list or len(value) != 2:
            raise ValidationError(f"must be [row, col], each from 0 to {self.size - 1}")
        row, col = value
        if type(row) is type(col) is int and 0 <= row < self.size and 0 <= col < self.size:
            return row, col
        row, col = self._pair.read(value)  # takes 2.0, or says which of the two is wrong
        return row, col


class Array(Field):
    def __init__(self, item: Field, most: int, least: int = 0, *, required: bool = False) -> None:
        super().__init__(required=required)
        self.item, self.most, self.least = item, most, least

    def read(self, value: Any) -> list[Any]:
        if type(value) is not list:
            raise _wrong_kind("an array", value)
        if not self.least <= len(value) <= self.most:
            bound = "exactly" if self.least == self.most else "at most"
            raise ValidationError(f"must have {bound} {self.most} items, not {len(value)}")
        read = self.item.read
        try:
            return [read(item) for item in value]
        except ValidationError:
            raise ValidationError(self._faults(value)) from None

    def _faults(self, items: list[Any]) -> dict[Any, Any]:
        faults = {}
        for index, item in enumerate(items):
            try:
                self.item.read(item)
            except ValidationError as error:
                faults[index] = error.messages
                if len(faults) == limits.SCHEMA_ERRORS:
                    break
        return faults


class Object(Field):
    """A small object that comes by the hundred, a mark or a move, where a nested schema costs more than the rules.

    It loads as `build` of its members in order, with None for an absent one.
    """

    def __init__(
        self,
        build: Callable[..., Any],
        members: Mapping[str, Field],
        optional: Collection[str] = (),
        *,
        required: bool = False,
    ) -> None:
        super().__init__(required=required)
        self.build = build
        self._readers = [(key, field.read) for key, field in members.items()]
        self._known = frozenset(members)
        self._needed = self._known.difference(optional)

    def read(self, value: Any) -> Any:
        if type(value) is not dict:
            raise _wrong_kind("an object", value)
        members, given = [], 0
        for key, read in self._readers:
            if key in value:
                try:
                    members.append(read(value[key]))
                except ValidationError as error:
                    raise ValidationError({key: error.messages}) from None
                given += 1
            elif key in self._needed:
                raise self._wrong_keys(value)
            else:
                members.append(None)
        if given < len(value):
            raise self._wrong_keys(value)
        return self.build(*members)

    def _wrong_keys(self, value: dict[str, Any]) -> ValidationError:
        unknown = islice((key for key in value if key not in self._known), limits.SCHEMA_ERRORS)
        absent = self._needed - value.keys()
        return ValidationError({key: [UNKNOWN] for key in unknown} | {key: [_REQUIRED] for key in absent})


class Tagged(Field):
    """One of several objects, told apart by `type`. Without a `type` it is the first."""

    def __init__(self, kinds: Mapping[str, Field], *, required: bool = False) -> None:
        super().__init__(required=required)
        self.kinds = kinds
        self._default = next(iter(kinds))
        self._tag = Choice(*kinds)

    def read(self, value: Any) -> Any:
        if type(value) is not dict:
            raise _wrong_kind("an object", value)
        try:
            tag = self._tag.read(value.get("type", self._default))
        except ValidationError as error:
            raise ValidationError({"type": error.messages}) from None
        return self.kinds[tag].read(value)
