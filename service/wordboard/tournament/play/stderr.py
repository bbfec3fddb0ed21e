"""What a game's record keeps of a bot's standard error."""

from wordboard.core.errors import cut_middle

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
            lines = (cut_middle(line, _LINE_BYTES, _CUT) for line in (self._earlier + older).split(b"\n"))
            self._earlier = cut_middle(b"\n".join(lines), CRASH_BYTES, _CUT)

    def of_crash(self) -> bytes:
        return self._earlier + self.tail
