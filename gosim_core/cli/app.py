"""The command that starts the dashboard."""

import os
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command("app")
def serve(
    host: Annotated[
        str, typer.Option(help="Address to listen on. Beyond loopback, visitors need a token.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Default: 8501, or the next free one.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A further name that visitors reach this server by. Repeatable.")
    ] = None,
    base_path: Annotated[
        str | None, typer.Option(help="Serve under this path, behind a reverse proxy.")
    ] = None,
    datasets: Annotated[
        Path | None, typer.Option(help="A folder of datasets to offer to every visitor.")
    ] = None,
    login: Annotated[
        list[str] | None,
        typer.Option(help="Use OIDC, not a token, and admit these addresses, e.g. '*@lab.org'. Repeatable."),
    ] = None,
    no_token: Annotated[
        bool, typer.Option("--no-token", help="Let in anyone who can reach the port.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Start the dashboard. GOSIM_TOKEN fixes the access token, which is otherwise new at each start."""
    from gosim_core.server.launch import launch

    variables = {
        "GOSIM_ALLOW_HOSTS": ",".join(allow_host or ()),
        "GOSIM_LOGIN": ",".join(login or ()),
        "GOSIM_DATASETS": str(datasets.resolve()) if datasets else "",
        "GOSIM_NO_TOKEN": "1" * no_token,
        "GOSIM_OPEN_BROWSER": "" if no_browser else "1",
    }
    os.environ.update({name: value for name, value in variables.items() if value})
    launch({"server.address": host, "server.port": port, "server.baseUrlPath": base_path})
