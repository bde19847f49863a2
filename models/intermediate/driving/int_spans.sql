{% set held = ['notch', 'signal_aspect', 'brake_pipe_kpa', 'driver_key', 'tonnage_t'] %}
{% set slack_m, hardest_mps2, longest_gap_seconds = 60, 3, 900 %}

with neighbours as (
    select
        events.*,
        settings.top_speed_mps,
        {% for side, function in [('in', 'lag'), ('out', 'lead')] %}
            events.chainage_m - {{ function }}(events.chainage_m) over in_order as way_{{ side }}_m,
            events.speed_mps - {{ function }}(events.speed_mps) over in_order as rise_{{ side }}_mps,
            abs({{ seconds_between('events.recorded_at_utc', function ~ '(events.recorded_at_utc) over in_order') }})
                as seconds_{{ side }},
        {% endfor %}
        {{ microseconds('events.recorded_at_utc') }} / 1e6 as second
    from {{ ref('int_events') }} as events
    cross join {{ ref('stg_settings') }} as settings
    window in_order as (partition by events.vehicle_id, events.line_id order by events.recorded_at_utc)
),

-- An outlier stands off from both of its neighbours on the same side, further than a train could have gone.
cleaned as (
    select
        vehicle_id,
        line_id,
        second,
        chainage_m,
        case
            when speed_mps > top_speed_mps then null
            when rise_in_mps * rise_out_mps > 0
                and least(abs(rise_in_mps), abs(rise_out_mps))
                > 1 + {{ hardest_mps2 }} * least(seconds_in, seconds_out) then null
            else speed_mps
        end as speed_mps,
        {{ held | join(', ') }}
    from neighbours
    where not coalesce(
            way_in_m * way_out_m > 0 and least(abs(way_in_m), abs(way_out_m)) > {{ slack_m }} and (
                {% for side in ['in', 'out'] %}
                    abs(way_{{ side }}_m) > {{ slack_m }} + seconds_{{ side }} * least(
                        top_speed_mps,
                        2 + 1.5 * greatest(speed_mps, speed_mps - rise_{{ side }}_mps) + seconds_{{ side }} / 4
                    ) {{ 'or' if loop.first }}
                {% endfor %}
            ) and greatest(seconds_in, seconds_out) < {{ longest_gap_seconds }},
            false
        )
),

paced as (
    select
        vehicle_id,
        line_id,
        second,
        chainage_m,
        speed_mps,
        {% for name in held %}
            {{ last_known(name, 'vehicle_id', 'second, line_id') }} as {{ name }},
        {% endfor %}
        {% for side, function in [('in', 'lag'), ('out', 'lead')] %}
            case when {{ function }}(line_id) over in_order = line_id then abs(
                        (chainage_m - {{ function }}(chainage_m) over in_order)
                        / (second - {{ function }}(second) over in_order)
                    )
            end as pace_{{ side }},
            abs(second - {{ function }}(second) over in_order) as seconds_{{ side }},
        {% endfor %}
        row_number() over in_order as event_number
    from cleaned
    window in_order as (partition by vehicle_id order by second, line_id)
),

with_speeds as (
    select
        vehicle_id,
        line_id,
        event_number,
        second,
        chainage_m,
        {{ held | join(', ') }},
        coalesce(speed_mps, case
            when least(pace_in, pace_out) < {{ standing_mps() }} and greatest(pace_in, pace_out) < 3 then 0
            else coalesce(
                    (pace_in * seconds_out + pace_out * seconds_in) / (seconds_in + seconds_out), pace_in, pace_out, 0
                )
        end) as speed_mps
    from paced
),

spans as (
    select
        *,
        {% for name in ['second', 'chainage_m', 'speed_mps'] %}
            case when lead(line_id) over in_order = line_id then lead({{ name }}) over in_order end
                as next_{{ name }},
        {% endfor %}
        coalesce(
            lag(line_id) over in_order != line_id
            or second - lag(second) over in_order > {{ longest_gap_seconds }}, true
        ) as is_first,
        coalesce(
            lead(line_id) over in_order != line_id
            or lead(second) over in_order - second > {{ longest_gap_seconds }}, true
        ) as is_last
    from with_speeds
    window in_order as (partition by vehicle_id order by event_number)
)

select
    *,
    -- A recorder may write nothing while the train stands, so it moved off as late as its next speed allows.
    case
        when speed_mps < {{ standing_mps() }} and next_speed_mps > 0
            then greatest(second, next_second - 2 * (abs(next_chainage_m - chainage_m) + 1) / next_speed_mps)
        else second
    end as moves_second
from spans
