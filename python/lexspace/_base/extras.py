"""Optional dependencies, imported on first use."""

import importlib
from typing import Any

from ..errors import MissingExtraError


def require(module: str, extra: str) -> Any:
    """Import `module`, or say which extra installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs {module}: install lexspace with its [{extra}] extra"
        ) from error
