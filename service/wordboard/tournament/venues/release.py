"""Which Wordboard this is. Two clones may differ and have the same version number, so the code is hashed too."""

from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

_SOURCES = sorted(Path(__file__).parents[2].rglob("*.py"))
_CODE = sha256("".join(path.read_text("utf-8") for path in _SOURCES).encode())

RELEASE = f"{version('wordboard')} (code {_CODE.hexdigest()[:8]})"
