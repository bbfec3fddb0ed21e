"""The errors that callers can act on. Each has a stable `code` and a `detail` that says what to fix."""

from typing import AnyStr

QUOTE_LENGTH = 40


class _ErrorType(type):
    def __call__(cls, *arguments: object, **options: object) -> object:
        """Make `type(error)(error)` return the error, since Gymnasium re-raises a worker's error that way."""
        match arguments:
            case [WordboardError() as error]:
                return error
        return super().__call__(*arguments, **options)


class WordboardError(Exception, metaclass=_ErrorType):
    """The base of Wordboard's errors. `index` is set where one move of a list is at fault."""

    def __init__(self, code: str, detail: str, index: int | None = None) -> None:
        super().__init__(code, detail, index)  # pickle calls the class with these
        self.code, self.detail, self.index = code, detail, index

    def __str__(self) -> str:
        return self.detail


class Malformed(WordboardError):
    """The input has the wrong form or type, whatever the position."""


class Refused(WordboardError):
    """The input is well formed, but the rules do not allow it."""


class NotInDictionary(Refused):
    """A state holds a letter or a word that its dictionary lacks."""


def clip(text: str) -> str:
    """Shorten a caller's text for a message, and replace any character that a terminal would act on."""
    shown = "".join(
        char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text[:QUOTE_LENGTH]
    )
    return shown + "..." if len(text) > QUOTE_LENGTH else shown


def printable(text: str) -> str:
    """Replace each character of untrusted text that a terminal would act on, except newlines."""
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in text.expandtabs(4))


def cut_middle(text: AnyStr, most: int, gap: AnyStr) -> AnyStr:
    """Shorten text to at most `most` characters, by putting `gap` in place of its middle."""
    kept = (most - len(gap)) // 2
    return text if len(text) <= most else text[:kept] + gap + text[-kept:]


def quote(text: str) -> str:
    return f"'{clip(text)}'"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def invalid_state(detail: str) -> Refused:
    return Refused("invalid_state", detail)


def game_over() -> Refused:
    return Refused("game_over", "The game is over; deal a new one.")
