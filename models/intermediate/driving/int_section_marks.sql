{% set longest_span_km = 20 %}

with gates as (
    select
        section_id,
        line_id,
        heading,
        tolerance_m,
        length_m,
        {{ stacked({'is_entry': ['true', 'false'], 'gate_m': ['from_m', 'to_m']}) }}
    from {{ ref('int_line_sections') }}
),

gate_cells as (
    select
        *,
        {{ each_number(
            'cast(floor((gate_m - tolerance_m) / 1000) as bigint)',
            'cast(floor((gate_m + tolerance_m) / 1000) as bigint)'
        ) }} as km
    from gates
),

reaches as (
    select
        *,
        case
            when not is_last and (is_steady or abs(next_chainage_m - chainage_m) < 1000 * {{ longest_span_km }})
                then next_chainage_m
            else chainage_m
        end as reach_m
    from {{ ref('int_spans') }}
),

span_cells as (
    select
        *,
        {{ each_number(
            'cast(floor(least(chainage_m, reach_m) / 1000) as bigint)',
            'cast(floor(greatest(chainage_m, reach_m) / 1000) as bigint)'
        ) }} as km
    from reaches
),

near as (
    select
        spans.*,
        gates.section_id,
        gates.is_entry,
        gates.gate_m,
        (gates.gate_m - spans.chainage_m) / nullif(spans.reach_m - spans.chainage_m, 0) as share,
        gates.heading * (spans.chainage_m - gates.gate_m) <= 0 and gates.heading * (spans.reach_m - gates.gate_m) >= 0
        and spans.reach_m != spans.chainage_m and spans.km = floor(gates.gate_m / 1000) as crosses,
        abs(spans.chainage_m - gates.gate_m) <= gates.tolerance_m and spans.km = floor(spans.chainage_m / 1000)
        and case
            -- A record that begins or ends just inside the section counts as reaching that end.
            when spans.speed_mps >= {{ standing_mps() }}
                then case
                        when gates.is_entry
                            then spans.is_first and gates.heading * (spans.chainage_m - gates.gate_m) > 0
                        else spans.is_last and gates.heading * (spans.chainage_m - gates.gate_m) < 0
                    end
            else not gates.is_entry or spans.next_speed_mps >= {{ standing_mps() }}
        end as stands
    from span_cells as spans
    inner join gate_cells as gates on spans.line_id = gates.line_id and spans.km = gates.km
)

select
    vehicle_id,
    section_id,
    is_entry,
    event_number,
    false as stands,
    gate_m as chainage_m,
    0 as off_m,
    {{ second_within('share') }} as second
from near
where crosses
union all
select
    vehicle_id,
    section_id,
    is_entry,
    event_number,
    true as stands,
    chainage_m,
    abs(chainage_m - gate_m) as off_m,
    case when is_entry then moves_second else second end as second
from near
where stands
union all
select
    stops.vehicle_id,
    gates.section_id,
    gates.is_entry,
    case when gates.is_entry then stops.last_event else stops.first_event end as event_number,
    true as stands,
    stops.chainage_m,
    stops.distance_m as off_m,
    case when gates.is_entry then stops.to_second else stops.from_second end as second
from {{ ref('int_drifted_stops') }} as stops
inner join gates on stops.line_id = gates.line_id and stops.gate_m = gates.gate_m
where stops.distance_m > gates.tolerance_m and stops.distance_m < gates.length_m / 3
