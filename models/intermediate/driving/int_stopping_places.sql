{% set cell_m, reach_m, shortest_stop_seconds, fewest_stops = 50, 300, 10, 3 %}

with spans as (
    select recorded.* from {{ ref('int_spans') }} as recorded
    anti join {{ ref('stg_line_sections') }} as sections on recorded.line_id = sections.line_id
),

stops as (
    select
        stops.line_id,
        stops.chainage_m,
        round(stops.chainage_m / {{ cell_m }}) * {{ cell_m }} as cell_m
    from {{ ref('int_stops') }} as stops
    anti join {{ ref('stg_line_sections') }} as sections on stops.line_id = sections.line_id
    where stops.is_end or stops.to_second - stops.from_second >= {{ shortest_stop_seconds }}
),

-- Stray stops would chain neighbouring places together.
usual_stops as (
    select *
    from (
        select
            *,
            count(*) over (partition by line_id, cell_m) as nearby,
            count(*) over (partition by line_id order by cell_m range between 1000 preceding and 1000 following)
                as around
        from stops
    ) as counted
    where nearby >= around / 50
),

places as (
    select
        line_id,
        median(chainage_m) as chainage_m,
        count(*) as stops
    from {{ islands('usual_stops', 'line_id', 'cell_m', 'cell_m', 3 * cell_m) }} as grouped
    group by line_id, island
    having count(*) >= {{ fewest_stops }}
),

gates as (
    select
        line_id,
        chainage_m as place_m,
        {{ stacked({'gate_m': ['chainage_m - ' ~ reach_m, 'chainage_m + ' ~ reach_m]}) }}
    from places
),

crossings as (
    select
        gates.line_id,
        gates.place_m,
        count(*) as trains
    from spans
    inner join gates
        on spans.line_id = gates.line_id
            and gates.gate_m > least(spans.chainage_m, spans.next_chainage_m)
            and gates.gate_m <= greatest(spans.chainage_m, spans.next_chainage_m)
    where not spans.is_last
    group by gates.line_id, gates.place_m, gates.gate_m
)

select
    places.line_id,
    round(places.chainage_m / 10) * 10 as chainage_m,
    places.stops
from places
inner join crossings on places.line_id = crossings.line_id and places.chainage_m = crossings.place_m
group by places.line_id, places.chainage_m, places.stops
having places.stops >= max(crossings.trains) / 3
