"""Gathering each example's sampled neighbours, as they stood at its cut-off."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from railhouse.learning.examples import Graph, columns_of
from railhouse.learning.warehouse import Warehouse, along_with
from railhouse.passengers.features import PROFILE, RELATIONS

_ON_SEGMENT = ["rail_trips", "hidden_trips", "recent_rail_trips", "recent_hidden_trips"]
_OVERALL = ["all_rail_trips", "all_hidden_trips"]


def graph_of(warehouse: Warehouse, examples: Any, rows: pa.Table) -> Graph:
    """`rows` are the fetched `examples`, in order of their ids."""
    person = ["cut_off_date", "passenger_key"]
    segment = ["origin_city", "destination_city"] if "origin_city" in examples.columns else []
    links = examples.select("example_id", *person, *segment, *["distance_km"] * bool(segment)).join(
        warehouse.table("edges"), person
    )
    nodes = links.drop("passenger_key").rename(passenger_key="neighbour_key")

    def joined(table: Any, name: str, keys: list[str], columns: list[str]) -> Any:
        return table.left_join(warehouse.table(name).select(*keys, *columns), keys).select(*table.columns, *columns)

    nodes = joined(nodes, "profiles", person, list(PROFILE))
    if segment:
        nodes = joined(joined(nodes, "segments", person + segment, _ON_SEGMENT), "totals", person, _OVERALL)
        nodes = nodes.fill_null(dict.fromkeys(_ON_SEGMENT + _OVERALL, 0))
    found = warehouse.fetch(nodes).sort_by([(name, "ascending") for name in ("example_id", "relation", "place")])

    example = np.searchsorted(rows["example_id"].to_numpy(), found["example_id"].to_numpy())
    relation = pc.index_in(found["relation"], pa.array(RELATIONS)).to_numpy()
    place = found["place"].to_numpy() - 1
    neighbours = np.full((len(rows), len(RELATIONS), place.max(initial=0) + 1), -1, np.int32)
    weights = np.zeros(neighbours.shape, np.float32)
    neighbours[example, relation, place] = np.arange(len(found))
    weights[example, relation, place] = found["weight"].to_numpy()
    return Graph(columns_of(found), neighbours, weights)


def neighbourhoods(warehouse: Warehouse, examples: Any) -> dict[str, Any]:
    """What `graph_of` reads for each piece of these examples."""
    edges = along_with(warehouse.table("edges"), examples, "passenger_key")
    theirs = [name for name in ("profiles", "segments", "totals") if warehouse.has(name)]
    return {"edges": edges} | {
        name: along_with(warehouse.table(name), edges, "passenger_key", "neighbour_key") for name in theirs
    }
