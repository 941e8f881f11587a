"""bimo serve."""

from __future__ import annotations  # or its signature would need what is imported late

from pathlib import Path
from typing import TYPE_CHECKING

from bimo.errors import BimoError
from bimo.files import PathLike, output_path

if TYPE_CHECKING:
    from bimo.web.server import Server


def serve(port: int = 8765, folder: PathLike | None = None) -> Server:
    """Start the web page on 127.0.0.1, and return at once. Port 0 takes any free one.

    The server has a `url`, and runs until it is closed or its `with` block ends; `wait` blocks.
    Styles are kept in `folder`, which by default is among the user's application data.
    """
    if port not in range(65536):
        raise BimoError(f"The port must be from 0 to 65535, not {port}.")
    try:
        from platformdirs import user_data_path

        from bimo.web.server import Server
    except ModuleNotFoundError as error:
        raise BimoError(f'The web page needs {error.name}: pip install "bimo[web]"') from error
    home = user_data_path("bimo", False) / "styles" if folder is None else Path(folder)
    return Server(port, output_path(home / "any.style").parent.resolve())
