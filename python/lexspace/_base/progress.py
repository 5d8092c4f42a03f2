"""Progress bars for long jobs: shown on a terminal or in a notebook, silent elsewhere."""

import sys
from typing import Any


class Bar:
    """One bar that follows a job from stage to stage."""

    def __init__(self) -> None:
        terminal = sys.stderr is not None and sys.stderr.isatty()
        self._visible = terminal or "ipykernel" in sys.modules
        self._stage: tuple[str, int] | None = None
        self._bar: Any = None

    def show(self, stage: str, done: int, total: int) -> None:
        """Show that `done` of `total` steps are done. A total of 0 is unknown."""
        if not self._visible:
            return
        if self._stage != (stage, total):
            from tqdm import tqdm

            self.close()
            self._stage = (stage, total)
            layout = "{l_bar}{bar}| {elapsed}<{remaining}" if total else "{desc}: {elapsed}"
            self._bar = tqdm(
                desc=stage, total=total, initial=min(done, total), leave=False, bar_format=layout
            )
        self._bar.update((min(done, total) if total else done) - self._bar.n)

    def close(self) -> None:
        """Take the bar away."""
        if self._bar is not None:
            self._bar.close()
