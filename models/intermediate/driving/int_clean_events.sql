{# Each value that holds until the next, with what stands for "unknown" while it is carried on. #}
{% set held = {'notch': '1e9', 'signal_aspect': "''", 'brake_pipe_kpa': '-1e9', 'driver_key': '0', 'tonnage_t': '0'} %}
{% set slack_m, hardest_mps2, longest_gap_seconds, longest_hold_seconds = 60, 3, 900, 3 * 3600 %}
{% set sides = {'in': ('lag', 1), 'out': ('lead', 1), 'far_in': ('lag', 3), 'far_out': ('lead', 3)} %}

with neighbours as (
    select
        events.*,
        settings.top_speed_mps,
        {% for side, function in [('in', 'lag'), ('out', 'lead')] %}
            {{ function }}(events.line_id) over in_order as line_{{ side }},
            events.chainage_m - {{ function }}(events.chainage_m) over in_order as way_{{ side }}_m,
            events.speed_mps - {{ function }}(events.speed_mps) over in_order as rise_{{ side }}_mps,
            abs({{ seconds_between('events.recorded_at_utc', function ~ '(events.recorded_at_utc) over in_order') }})
                as seconds_{{ side }},
        {% endfor %}
        {{ microseconds('events.recorded_at_utc') }} / 1e6 as second
    from {{ ref('int_events') }} as events
    cross join {{ ref('stg_settings') }} as settings
    window in_order as (partition by events.vehicle_id order by events.recorded_at_utc)
),

-- An outlier stands off from both of its neighbours on the same side, further than a train could have gone.
judged as (
    select
        *,
        {% for side in ['in', 'out'] %}
            abs(way_{{ side }}_m) > {{ slack_m }} + seconds_{{ side }} * least(
                top_speed_mps,
                2 + 1.5 * greatest(speed_mps, speed_mps - rise_{{ side }}_mps) + seconds_{{ side }} / 4
            ) as leaps_{{ side }},
        {% endfor %}
        line_in = line_id and line_out = line_id and greatest(seconds_in, seconds_out) < {{ longest_gap_seconds }}
        and way_in_m * way_out_m > 0 and least(abs(way_in_m), abs(way_out_m)) > {{ slack_m }} as stands_off
    from neighbours
),

cleaned as (
    select
        vehicle_id,
        line_id,
        second,
        {% for name, unknown in held.items() %}
            coalesce({{ name }}, case when seconds_in > {{ longest_hold_seconds }} then {{ unknown }} end)
                as {{ name }},
        {% endfor %}
        chainage_m,
        case
            when speed_mps > top_speed_mps then null
            when rise_in_mps * rise_out_mps > 0
                and least(abs(rise_in_mps), abs(rise_out_mps))
                > 1 + {{ hardest_mps2 }} * least(seconds_in, seconds_out) then null
            else speed_mps
        end as speed_mps
    from judged
    where not coalesce(stands_off and (leaps_in or leaps_out), false)
),

paced as (
    select
        vehicle_id,
        line_id,
        second,
        chainage_m,
        speed_mps,
        {% for name, unknown in held.items() %}
            nullif({{ last_known(name, 'vehicle_id', 'second') }}, {{ unknown }}) as {{ name }},
        {% endfor %}
        {% for side, (function, rows) in sides.items() %}
            case
                when {{ function }}(line_id, {{ rows }}) over in_order = line_id
                    then chainage_m - {{ function }}(chainage_m, {{ rows }}) over in_order
            end as way_{{ side }}_m,
            abs(second - {{ function }}(second, {{ rows }}) over in_order) as seconds_{{ side }},
        {% endfor %}
        row_number() over in_order as event_number
    from cleaned
    window in_order as (partition by vehicle_id order by second)
)

select
    vehicle_id,
    line_id,
    event_number,
    second,
    chainage_m,
    {{ held | join(', ') }},
    coalesce(
        speed_mps,
        case
            -- Over several rows where they are close, since chainage is rounded.
            when seconds_far_in + seconds_far_out <= 8
                then abs(way_far_in_m - way_far_out_m) / (seconds_far_in + seconds_far_out)
            when least(abs(way_in_m) / seconds_in, abs(way_out_m) / seconds_out) < {{ standing_mps() }}
                and greatest(abs(way_in_m) / seconds_in, abs(way_out_m) / seconds_out) < 3 then 0
        end,
        (abs(way_in_m) / seconds_in * seconds_out + abs(way_out_m) / seconds_out * seconds_in)
        / (seconds_in + seconds_out),
        abs(way_in_m) / seconds_in,
        abs(way_out_m) / seconds_out,
        0
    ) as speed_mps
from paced
