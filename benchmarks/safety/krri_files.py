"""The KRRI runs as a workspace, read as they come. Nothing but the geometry is rearranged."""

import shutil
from pathlib import Path

import duckdb

from railhouse.storage import sql_text
from railhouse.workspace import Workspace

TEST_FROM_M = 1400
SETTINGS = f"""\
safety: {{test_from_m: {TEST_FROM_M}}}
feeds:
  vehicle_responses:
    file_name: "{{line_id}}/data_{{run_id}}"
    constants: {{speed_mps: 83.33}}
    columns:
      chainage_m: Distance
      acc_*: A_*
      yq_left: YL_M1_B1_W1
      yq_right: YR_M1_B1_W1
      unloading_left: QL_M1_B1_W1
      unloading_right: QR_M1_B1_W1
"""


def write_workspace(krri: Path, workspace: Workspace) -> None:
    (workspace.inbox / "track_geometry").mkdir(parents=True)
    workspace.settings_file.write_text(SETTINGS)
    for line, is_curved in (("straight", 0), ("curve", 1)):
        folder = workspace.inbox / "vehicle_responses" / line
        folder.mkdir(parents=True)
        for path in krri.glob(f"data_{line[0]}*"):
            shutil.copyfile(path, folder / path.name)
        duckdb.sql(f"""
            select '{line}' as line_id, Distance as chainage_m, s.Vertical as level_mm, s.Lateral as alignment_mm,
                s."Cross level" as cross_level_mm, s.Gauge as gauge_mm,
                s.Curvature + {is_curved} * c.Curvature as curvature_per_km,
                {is_curved} * c."Cross level offset" as cant_mm
            from {sql_text(krri / "lane_data_s.csv.gz")} as s
            join {sql_text(krri / "lane_data_c.csv.gz")} as c using (Distance)
        """).write_csv(str(workspace.inbox / "track_geometry" / f"{line}.csv"))
