import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

import bimo


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    folder: Annotated[
        Path | None, Option(help="Where your styles are kept. By default, in your user data.")
    ] = None,
    browser: Annotated[bool, Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Write, learn, review and make fonts in a web page, on this computer only."""
    with bimo.serve(port, folder) as server, suppress(KeyboardInterrupt):
        print(f"Open {server.url} in a browser. Press Ctrl+C to stop.", flush=True)
        print(f"Your styles are kept in {server.folder}.", flush=True)
        if browser:
            webbrowser.open(server.url)
        server.wait()
