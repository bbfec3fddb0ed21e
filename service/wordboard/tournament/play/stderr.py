"""What a game's record keeps of a bot's standard error."""

TAIL_BYTES = 4096
# A crash may follow a long log, and be followed by a long message or a deep stack. So more of that turn is kept.
CRASH_BYTES = 32 * 1024
_LINE_BYTES = 1024
_CUT = b"[...]"


class ErrorLog:
    """The last bytes that a bot wrote, and a shortened copy of what came before them in this turn."""

    def __init__(self) -> None:
        self.tail = self._earlier = b""

    def start_turn(self) -> None:
        self._earlier = b""

    def add(self, data: bytes) -> None:
        data = self.tail + data
        older, self.tail = data[:-TAIL_BYTES], data[-TAIL_BYTES:]
        if older:
            lines = (_cut(line, _LINE_BYTES) for line in (self._earlier + older).split(b"\n"))
            self._earlier = _cut(b"\n".join(lines), CRASH_BYTES)

    def of_crash(self) -> bytes:
        return self._earlier + self.tail


def _cut(text: bytes, most: int) -> bytes:
    """Text that is too long loses its middle."""
    kept = (most - len(_CUT)) // 2
    return text if len(text) <= most else text[:kept] + _CUT + text[-kept:]
