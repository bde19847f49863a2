"""The names of recorder-card downloads, train-cab-date-time, and what people make of them."""

import re
import unicodedata
from pathlib import PurePosixPath

from railhouse.landing.declarations import FileNames

_COPY_PREFIX = re.compile(
    r"(?i)^(?:(?:copy|kopie|copie|copia) (?:\(\d+\) )?(?:of|von|de) |[副复][本件] ?(?:\(\d+\) ?)?)+"
)
_DASHES = str.maketrans("‐‑‒–—−", "------")
_CAB = r"(?:cab|end|tc|mc)?(?:\d\d?|[a-z]\d?|ii|head|tail|front|rear|lead|trail|车?[头尾])?端?(?<![-_ ])"
_DATE = r"(?:(?:19|20)\d\d[01]\d[0-3]\d|\d\d[01]\d[0-3]\d(?=[-_ ]?\d{4})|(?:19|20)\d\d[-_.年]\d\d?[-_.月]\d\d?"
_DATE += r"|\d\d[-_.]\d\d[-_.](?:19|20)\d\d)"
# The train's own id may have hyphens, and anything may follow the date.
_NAME = re.compile(rf"(?i)(?P<train_id>.+?) *(?P<mark>[-_]) *(?P<cab>{_CAB}) *[-_] *{_DATE}(?:\d{{4}}|\d{{6}})?(?!\d)")


def _read(path: str) -> dict[str, str]:
    name = unicodedata.normalize("NFKC", PurePosixPath(path).name).translate(_DASHES).strip()
    match = _NAME.match(_COPY_PREFIX.sub("", name))
    if not match:
        return {}
    return {"train_id": match["train_id"].replace(match["mark"], "-"), "cab": match["cab"]}


CARD_NAMES = FileNames("train-cab-date-time", ("train_id", "cab"), _read)
