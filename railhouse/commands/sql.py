"""`railhouse sql`: a query on the published warehouse."""

import shutil
import sys
from itertools import chain

import duckdb

from railhouse.errors import RailhouseError
from railhouse.publishing.reading import open_published
from railhouse.terminal import print_csv
from railhouse.workspace import Workspace

ROWS_SHOWN = 100
UNLIMITED_WIDTH = 100_000


def sql(workspace: Workspace, query: str, as_csv: bool) -> None:
    with open_published(workspace) as warehouse:
        try:
            result = warehouse.sql(query)
            if result is None:
                return
            if as_csv:
                print_csv(chain([result.columns], chain.from_iterable(iter(lambda: result.fetchmany(10_000), []))))
            else:
                width = shutil.get_terminal_size().columns if sys.stdout.isatty() else UNLIMITED_WIDTH
                result.show(max_rows=ROWS_SHOWN, max_width=width)
        except duckdb.Error as error:
            raise RailhouseError(str(error)) from None
