"""Reading all of a file whose format cannot be streamed."""

from collections.abc import Iterable

from ...core.errors import VmweError
from ...core.files import BOM, display_name

MAX_CHARACTERS = 50_000_000


def whole_text(lines: Iterable[str], source: str) -> str:
    held, size = [], 0
    for line in lines:
        held.append(line)
        size += len(line)
        if size > MAX_CHARACTERS:
            raise VmweError(
                f"{display_name(source)} passes the limit of {MAX_CHARACTERS:,} characters for "
                "Markdown and subtitles. Split it into smaller files."
            )
    return "".join(held).lstrip(BOM)
