"""Centrelines from GeoJSON, whose ways may come in any order and direction."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import pyarrow as pa

from railhouse.errors import FileRefusedError
from railhouse.landing import limits
from railhouse.settings import FeedSettings

NAMING_PROPERTIES = ("line_id", "line", "ref", "name")


def centrelines(path: Path, name: str, settings: FeedSettings) -> pa.Table | None:
    with path.open("rb") as file:
        compression = "gzip" if file.read(2) == b"\x1f\x8b" else None
    with pa.input_stream(path, compression) as stream:
        content = stream.read(limits.MIB)
        if not content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            return None
        content = limits.whole(stream, content)
    from railhouse.track.stitching import stitch

    unnamed = settings.constants.get("line_id") or PurePosixPath(name).name.partition(".")[0]
    naming = settings.columns.get("line_id") or ([] if "line_id" in settings.constants else NAMING_PROPERTIES)
    ways = defaultdict(list)
    for properties, way in _ways(json.loads(content), {}):
        if not (np.abs(way) <= [180, 90]).all():
            raise FileRefusedError("its coordinates are not longitude and latitude; export it in WGS 84 (EPSG:4326)")
        if all(str(properties.get(key)) in kept for key, kept in settings.keep.items()):
            names = (properties[key] for key in naming if properties.get(key) not in (None, ""))
            ways[str(next(names, unnamed))].append(way)
    if not ways:
        raise FileRefusedError("it has no LineString" + " that `keep` allows" * bool(settings.keep))
    return pa.concat_tables(
        pa.table(
            {
                "line_id": pa.repeat(f"{line}/{number}" if number > 1 else line, len(points)),
                "longitude": points[:, 0],
                "latitude": points[:, 1],
            }
        )
        for line, own in ways.items()
        for number, points in enumerate(stitch(own), start=1)
    )


def _ways(node: Any, properties: dict[str, Any]) -> Iterator[tuple[dict[str, Any], np.ndarray]]:
    match node and node.get("type"):
        case "FeatureCollection" | "GeometryCollection":
            for member in node.get("features") or node.get("geometries") or []:
                yield from _ways(member, properties)
        case "Feature":
            yield from _ways(node["geometry"], node.get("properties") or {})
        case "LineString" | "MultiLineString" as kind:
            for points in [node["coordinates"]] if kind == "LineString" else node["coordinates"]:
                if len(points) > 1:
                    yield properties, np.array([point[:2] for point in points], np.float64)
        case "Point" | "MultiPoint" | "Polygon" | "MultiPolygon":
            pass
        case kind if node:
            raise FileRefusedError(
                f"it has a part whose type is {kind!r:.40}, which GeoJSON does not have; export it again"
            )
