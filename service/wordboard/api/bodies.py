"""Reading a request's body within its limit, chunked or not."""

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wsgi import get_content_length

from wordboard.core.errors import Malformed, WordboardError

_PIECE_BYTES = 64 * 1024
# What one worker holds at most of bodies that are still arriving, beyond the first piece of each.
_ARRIVING_BYTES = 32 * 1024 * 1024


class BodyReader:
    def __init__(self) -> None:
        self._arriving = 0

    def read(self, request: Request, limit: int) -> bytes:
        declared = get_content_length(request.environ) or 0
        if declared > limit:
            raise _too_large(limit)
        try:
            body = request.get_data() if 0 < declared <= _PIECE_BYTES else self._read_pieces(request, limit)
        except (WordboardError, RequestEntityTooLarge, MemoryError):
            raise
        except TimeoutError:
            raise Malformed(
                "invalid_json", "The body stopped arriving before its end, or came too slowly."
            ) from None
        except Exception:  # each WSGI server has errors of its own for this
            raise Malformed("invalid_json", "The body was cut short, or its chunks are malformed.") from None
        if len(body) > limit:
            raise _too_large(limit)
        if len(body) < declared:
            raise Malformed("invalid_json", f"The body ended after {len(body)} of its {declared} bytes.")
        return body

    def _read_pieces(self, request: Request, limit: int) -> bytes:
        """The body, or enough of it to show that it is over the limit."""
        first = request.stream.read(_PIECE_BYTES)
        if not first:
            return request.get_data()  # a hook may have read it already
        pieces = [first]
        held = 0
        try:
            while len(first) + held <= limit and (piece := request.stream.read(_PIECE_BYTES)):
                pieces.append(piece)
                held += len(piece)
                self._arriving += len(piece)
                if self._arriving > _ARRIVING_BYTES:
                    raise WordboardError(
                        "busy", "Too many large bodies are arriving at once; try again shortly."
                    )
            return b"".join(pieces)
        finally:
            self._arriving -= held


def _too_large(limit: int) -> Malformed:
    return Malformed("too_large", f"The body is over this call's limit of {limit} bytes.")
