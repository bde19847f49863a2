"""Figures that come from outside the project."""

import shutil

import pytest
from support import tickets

MIBICI_SETTINGS = """
feeds:
  tickets:
    columns:
      ticket_id: Viaje_Id
      passenger_id: Usuario_Id
      origin_station_id: Origen_Id
      destination_station_id: Destino_Id
      departed_at: Inicio_del_viaje
      arrived_at: Fin_del_viaje
  stations: {columns: {station_id: id}, encoding: latin-1}
passengers: {transfer_minutes: 0}
"""


def test_the_papers_worked_example(home):
    """Hao, Zhu, Shan and Li (2022), section 2.1."""
    trips = [
        "Hangzhou,Nanjing,2020-01-19 18:46",
        "Suzhou,Hangzhou,2020-02-12 10:46",
        "Hangzhou,Hefei,2020-07-18 09:10",
        "Hefei,Hangzhou,2020-07-19 15:04",
        "Hangzhou,Nanjing,2020-07-23 17:39",
        "Nanjing,Suzhou,2020-08-07 20:19",
        "Suzhou,Hangzhou,2020-09-21 13:04",
    ]
    home.write("inbox/tickets/a.csv", tickets(*(f"{number},i,{trip}" for number, trip in enumerate(trips))))
    distances = "Hangzhou,Nanjing,256\nNanjing,Suzhou,260\nSuzhou,Hangzhou,243\nHangzhou,Hefei,439\n"
    home.write("inbox/city_distances/a.csv", "origin_city,destination_city,distance_km\n" + distances)
    home.railhouse("build")
    assert home.query(
        "select count(*), list(link_number) filter (is_hidden) from passengers.fct_travel_chain_links"
    ) == [(8, [2])]
    (overall,) = home.query(
        "select rail_loyalty, rail_loyalty_low, rail_loyalty_high from passengers.fct_passenger_loyalty"
    )
    # Wilson's interval for 7 of 8.
    assert overall == (87.5, pytest.approx(52.91, abs=0.01), pytest.approx(97.76, abs=0.01))
    assert home.query("""
        select segment_loyalty, distance_loyalty, loyalty_index, loyalty_group
        from passengers.fct_segment_loyalty where origin_city = 'Nanjing'
    """) == [(50, 75, 61.25, "high")]


@pytest.mark.thorough
def test_mibici_by_settings_alone(home, public_data):
    """Open data of MiBici, Guadalajara's public bicycle system."""
    for pattern, feed in (("datos_abiertos_*", "tickets"), ("nomenclatura_*", "stations")):
        (home.workspace.inbox / feed).mkdir(parents=True)
        for path in (public_data / "mibici").glob(pattern):
            shutil.copyfile(path, home.workspace.inbox / feed / path.name)
    home.configure(MIBICI_SETTINGS)
    home.railhouse("build")

    def shown(query):
        return home.railhouse("sql", "--csv", query).stdout.splitlines()[1:]

    assert shown("select sum(rows_loaded), sum(rows_rejected) from ops.fct_files where feed = 'tickets'") == [
        "356867,0"
    ]
    assert shown("select count(*) from passengers.fct_passenger_loyalty") == ["4260"]
    segments = "from passengers.fct_segment_competition"
    assert shown(f"select sum(rail_trips), sum(hidden_trips), count(*) {segments}") == ["324514,173176,8963"]
    columns = "origin_city, destination_city, rail_trips, hidden_trips, round(competition_intensity, 4)"
    assert shown(f"select {columns} {segments} order by hidden_trips desc limit 3") == [
        "67,45,224,519,0.6985",
        "50,51,185,502,0.7307",
        "65,64,52,429,0.8919",
    ]

    forward_loss = "(task, protocol, metric) = ('lapse', 'forward', 'log_loss')"
    losses = dict(home.query(f"select method, value from ops.fct_model_scores where {forward_loss}"))
    assert losses["railhouse"] < 0.9 * losses["recency"]
