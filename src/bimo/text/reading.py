"""Text files, however Windows or macOS saved them."""

from pathlib import Path

from charset_normalizer import from_bytes

from bimo.errors import BimoError
from bimo.files import PathLike, read_bytes

LARGEST_FILE = 20_000_000
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950"]


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """The text of a file in UTF-8, UTF-16, GB18030 or Big5, or in the `encoding` named."""
    return decode(read_bytes(Path(path), LARGEST_FILE), str(path), encoding)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Bytes as text. A wrong guess would write the wrong poem, so a doubtful case is refused."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise BimoError(f"Cannot read {name} as {encoding}: {error}.") from error
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0)
    readings = [m for m in matches if m.bom or m.encoding == "utf_8"] or list(matches)
    if len(readings) != 1:
        raise BimoError(
            f"Cannot tell how {name} is encoded. Save it as UTF-8, or name its --encoding, "
            "such as gb18030 or big5."
        )
    return str(readings[0])
