"""The `railhouse.yml` that `init` writes: every setting, commented out."""

from collections.abc import Iterator
from textwrap import wrap

from railhouse.settings.schema import Settings
from railhouse.settings.section import Section
from railhouse.terminal import plain

_FEED_EXAMPLE = """\
feeds:
  tickets:
    columns: {passenger_id: Customer, departed_at: [Departure, Dep]}
    constants: {channel: web}
    values: {status: {R: refunded, OK: valid}}
    keep: {Mode: [rail]}
    ignore: [Status]
    units: {distance_km: mi}
    encoding: latin-1
    date_order: dmy
    decimal_mark: ","
"""


def settings_template() -> str:
    heading = "## Remove the single # before a setting, and before its section's name, to change it.\n"
    return heading + "\n".join(_lines(Settings(), "")) + "\n"


def _lines(section: Section, indent: str) -> Iterator[str]:
    for name, value in section:
        if not indent:
            yield ""
        description = type(section).model_fields[name].description or ""
        yield from (f"## {indent}{line}" for line in wrap(description, 100))
        if name == "feeds":
            yield from (f"# {line}" for line in _FEED_EXAMPLE.splitlines())
        elif isinstance(value, Section):
            yield f"# {name}:"
            yield from _lines(value, indent + "  ")
        else:
            yield f"# {indent}{name}: {plain(value)}".rstrip()
