"""Reading a request's body within its limit, chunked or not."""

from wsgiref.types import WSGIEnvironment

from gunicorn.http.errors import ParseException

from wordboard.core.errors import Malformed, WordboardError

_PIECE_BYTES = 64 * 1024
# What one worker holds at most of bodies that are still arriving, beyond the first piece of each.
_ARRIVING_BYTES = 32 * 1024 * 1024


class BodyReader:
    def __init__(self) -> None:
        self._arriving = 0

    def read(self, environ: WSGIEnvironment, limit: int) -> bytes:
        declared = int(environ.get("CONTENT_LENGTH") or 0)
        if declared > limit:
            raise _too_large(limit)
        try:
            body: bytes = environ["wsgi.input"].read(_PIECE_BYTES)
            if len(body) == _PIECE_BYTES:
                body = self._read_on(environ, body, limit)
        except TimeoutError:
            raise Malformed("invalid_json", "The body stopped arriving before its end.") from None
        except (OSError, ParseException):
            raise Malformed("invalid_json", "The body was cut short, or its chunks are malformed.") from None
        if len(body) < declared:
            raise Malformed("invalid_json", f"The body ended after {len(body)} of its {declared} bytes.")
        return body

    def _read_on(self, environ: WSGIEnvironment, first: bytes, limit: int) -> bytes:
        pieces = [first]
        held = 0
        try:
            while piece := environ["wsgi.input"].read(_PIECE_BYTES):
                pieces.append(piece)
                held += len(piece)
                self._arriving += len(piece)
                if len(first) + held > limit:
                    raise _too_large(limit)
                if self._arriving > _ARRIVING_BYTES:
                    raise WordboardError(
                        "busy", "Too many large bodies are arriving at once; try again shortly."
                    )
            return b"".join(pieces)
        finally:
            self._arriving -= held


def _too_large(limit: int) -> Malformed:
    return Malformed("too_large", f"The body is over this call's limit of {limit} bytes.")
