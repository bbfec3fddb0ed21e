"""Fields that a tournament's files need, and requests do not."""

import re
from typing import Any

from marshmallow import ValidationError

from wordboard.wire.fields import Field
from wordboard.wire.parsing import Json

LONG_TEXT = 32_768
MOST_ITEMS = 1_000_000


class Table(Field):
    """Items by name."""

    def __init__(self, item: Field, *, required: bool = False) -> None:
        super().__init__(required=required)
        self.item = item

    def read(self, value: Any) -> Json:
        if type(value) is not dict:
            raise ValidationError("must be a table of names, such as [bots.NAME]")
        table = {}
        for key, item in value.items():
            try:
                table[key] = self.item.read(item)
            except ValidationError as error:
                raise ValidationError({key: error.messages}) from None
        return table


class OrNull(Field):
    """It must be there, but may be null."""

    def __init__(self, inner: Field) -> None:
        super().__init__(required=True)
        self.inner = inner

    def read(self, value: Any) -> Any:
        return None if value is None else self.inner.read(value)


class Sha256(Field):
    def read(self, value: Any) -> str:
        if type(value) is not str or not re.fullmatch("[0-9a-f]{64}", value):
            raise ValidationError("must be 64 hex digits")
        return value
