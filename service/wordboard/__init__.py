"""The Wordboard engine. `public.py` lists the library's names.

They load on first use, because the command passes through here before it can take a Ctrl-C quietly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wordboard.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        public = import_module("wordboard.public")
        if name != "__all__" and name not in public.__all__:
            raise AttributeError(f"module 'wordboard' has no attribute {name!r}")
        return globals().setdefault(name, getattr(public, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__getattr__("__all__")})
