"""Progress bars on standard error, shown only on a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

_console = Console(stderr=True)


class Bar:
    def __init__(self, display: Progress, description: str, total: float | None) -> None:
        self._display = display
        self._task = display.add_task(description, total=total, detail="")

    def describe(self, description: str) -> None:
        self._display.update(self._task, description=description, detail="")

    def detail(self, detail: str) -> None:
        self._display.update(self._task, detail=detail)

    def advance(self, amount: float = 1) -> None:
        self._display.advance(self._task, amount)

    def set_total(self, total: float) -> None:
        self._display.update(self._task, total=total)


@contextmanager
def progress_bar(description: str, total: float | None) -> Iterator[Bar]:
    # File names are not markup.
    label = TextColumn("{task.description} {task.fields[detail]}", markup=False)
    columns = (BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), label)
    with Progress(*columns, console=_console, transient=True, disable=not _console.is_terminal) as display:
        yield Bar(display, description, total)
