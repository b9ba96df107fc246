"""Starts Streamlit on the dashboard, wherever that is installed."""

import runpy
import signal
import sys
from pathlib import Path


def dashboard_script() -> Path:
    """Inside the package when installed from a wheel; beside it in a clone."""
    package = Path(__file__).parents[1]
    packaged = package / "dashboard" / "app.py"
    return packaged if packaged.exists() else package.parent / "app.py"


def launch(settings: dict[str, object]) -> None:
    """Serve until interrupted. Settings that are None keep the value in .streamlit/config.toml."""
    flags = [f"--{name}={value}" for name, value in settings.items() if value is not None]
    sys.argv = ["streamlit", "run", str(dashboard_script()), *flags]
    signal.signal(signal.SIGINT, lambda *_: sys.exit(0))  # Ctrl+C is how it is meant to end
    runpy.run_module("streamlit", run_name="__main__")
