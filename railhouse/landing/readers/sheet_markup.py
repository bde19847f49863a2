"""What a sheet's XML says of its cells, and openpyxl's stream of values does not."""

import re
from collections import defaultdict
from typing import Any, NamedTuple, Self

from railhouse.landing import limits

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):\1(\d+)"')
# A result of "" is typed as text.
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_LONGEST_FORMULA_BYTES = 2**15


class Markup(NamedTuple):
    """Both are by row number."""

    # The positions and last rows of the merged cells that start there.
    merged_down: dict[int, list[tuple[int, int]]]
    # The positions of formulas that a program wrote and no spreadsheet has worked out.
    uncalculated: dict[int, list[int]]

    @classmethod
    def of(cls, sheet: Any) -> Self:
        from openpyxl.utils import column_index_from_string

        markup, block = cls(defaultdict(list), defaultdict(list)), b""
        with sheet._get_source() as xml:
            while more := xml.read(limits.MIB):
                block = block[-_LONGEST_FORMULA_BYTES:] + more
                for column, first, last in _MERGED.findall(block):
                    markup.merged_down[int(first)].append((column_index_from_string(column.decode()) - 1, int(last)))
                for column, row in _UNCALCULATED.findall(block) if b"<f" in block else ():
                    markup.uncalculated[int(row)].append(column_index_from_string(column.decode()) - 1)
        return markup
