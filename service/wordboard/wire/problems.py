"""Errors as RFC 9457 problem details."""

from urllib.parse import quote

from wordboard.core.errors import Refused, WordboardError
from wordboard.wire.parsing import Json, SchemaError

# Every other refusal by the rules is a 409, and any other fault in the input a 400.
_STATUSES = {
    "private_dictionary": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_large": 413,
    "busy": 429,
    "internal": 500,
}


def problem(error: WordboardError) -> Json:
    document: Json = {
        # A full path and no host, as RFC 9457 asks of a relative one. `api/info_routes.py` serves it.
        "type": f"/problems/{quote(error.code)}",
        "status": _STATUSES.get(error.code, 409 if isinstance(error, Refused) else 400),
        "title": error.code.replace("_", " ").capitalize().replace("json", "JSON"),
        "code": error.code,
        "detail": error.detail,
    }
    if error.index is not None:
        document["index"] = error.index
    if isinstance(error, SchemaError):
        document["errors"] = error.errors
    return document
