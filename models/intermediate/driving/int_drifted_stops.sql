{% set furthest_m, slack_m, drift = 1000, 30, 0.025 %}

with gates as (
    select distinct
        line_id,
        gate_m
    from (
        select
            line_id,
            {{ stacked({'gate_m': ['from_m', 'to_m']}) }}
        from {{ ref('int_line_sections') }}
    ) as ends
),

nearest as (
    select
        stops.*,
        gates.gate_m,
        stops.chainage_m - gates.gate_m as off_m,
        row_number() over (
            partition by stops.vehicle_id, stops.first_event
            order by abs(stops.chainage_m - gates.gate_m), gates.gate_m
        ) as place
    from {{ ref('int_stops') }} as stops
    inner join gates on stops.line_id = gates.line_id and abs(stops.chainage_m - gates.gate_m) < {{ furthest_m }}
),

-- A halt at the home signal is followed by a stop nearer the same place.
visits as (
    select
        *,
        {% for function in ['lag', 'lead'] %}
            {{ function }}(gate_m) over in_order = gate_m and abs({{ function }}(off_m) over in_order) < abs(off_m)
            and abs(({{ function }}(from_second) over in_order) - from_second) < 3600 as {{ function }}_is_nearer,
        {% endfor %}
        abs(off_m) as distance_m
    from nearest
    where place = 1
    window in_order as (partition by vehicle_id, line_id order by first_event)
),

compared as (
    select
        *,
        {% for function in ['lag', 'lead'] %}
            abs(({{ function }}(off_m) over in_order) - off_m)
            <= {{ slack_m }} + {{ drift }} * nullif(abs(({{ function }}(gate_m) over in_order) - gate_m), 0)
            and {{ function }}(off_m) over in_order * sign(off_m) > distance_m / 3 as {{ function }}_agrees,
        {% endfor %}
        distance_m > 0 as is_off
    from visits
    where not coalesce(lag_is_nearer or lead_is_nearer, false)
    window in_order as (partition by vehicle_id, line_id order by first_event)
)

select
    vehicle_id,
    line_id,
    gate_m,
    first_event,
    last_event,
    chainage_m,
    distance_m,
    from_second,
    to_second
from compared
where is_off and (lag_agrees or lead_agrees)
