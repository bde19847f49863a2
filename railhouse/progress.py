"""Progress bars on standard error, shown only on a terminal."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn

_console = Console(stderr=True)
# One display for all threads, whose bars end in any order.
_display = Progress(
    BarColumn(),
    TaskProgressColumn(),
    TimeElapsedColumn(),
    # File names are not markup.
    TextColumn("{task.description} {task.fields[detail]}", markup=False),
    console=_console,
    transient=True,
    disable=not _console.is_terminal,
)
_turn = threading.Lock()


@dataclass(frozen=True)
class Bar:
    task: TaskID

    def describe(self, description: str) -> None:
        _display.update(self.task, description=description, detail="")

    def detail(self, detail: str) -> None:
        _display.update(self.task, detail=detail)

    def advance(self, amount: float = 1) -> None:
        _display.advance(self.task, amount)

    def set_total(self, total: float) -> None:
        _display.update(self.task, total=total)


@contextmanager
def progress_bar(description: str, total: float | None) -> Iterator[Bar]:
    with _turn:
        task = _display.add_task(description, total=total, detail="")
        _display.start()
    try:
        yield Bar(task)
    finally:
        with _turn:
            _display.remove_task(task)
            if not _display.tasks:
                _display.stop()
