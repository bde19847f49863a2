{% set longest_gap_seconds = 900 %}

with spans as (
    select
        *,
        {% for name in ['second', 'chainage_m', 'speed_mps', 'notch'] %}
            case when lead(line_id) over in_order = line_id then lead({{ name }}) over in_order end
                as next_{{ name }},
        {% endfor %}
        {% for name in ['second', 'chainage_m', 'speed_mps'] %}
            case when lag(line_id) over in_order = line_id then lag({{ name }}) over in_order end
                as earlier_{{ name }},
        {% endfor %}
        greatest(speed_mps, 0.01) as entry_mps
    from {{ ref('int_clean_events') }}
    window in_order as (partition by vehicle_id order by second)
),

gauged as (
    select
        *,
        {% for side in ['earlier', 'next'] %}
            -- A recorder that writes only on change is silent while the train runs steadily.
            coalesce(
                least(speed_mps, {{ side }}_speed_mps) > 1
                and abs(({{ side }}_chainage_m - chainage_m) / ({{ side }}_second - second))
                between 0.8 * least(speed_mps, {{ side }}_speed_mps)
                and 1.2 * greatest(speed_mps, {{ side }}_speed_mps),
                false
            ) as is_steady_{{ side }},
        {% endfor %}
        -- If it braked to a stand and set off again at one rate, the share of the way at which it stood, and the time.
        pow(entry_mps, 2) / (pow(entry_mps, 2) + pow(next_speed_mps, 2)) as halt_share,
        2 * abs(next_chainage_m - chainage_m) / (pow(entry_mps, 2) + pow(next_speed_mps, 2)) as seconds_a_mps
    from spans
),

-- A stop that began between two rows gets a row of its own.
parts as (
    select
        *,
        {{ each_number(0, 'cast(halts as integer)') }} as part
    from (
        select
            *,
            second + greatest(seconds_a_mps, 0.3) * speed_mps as halt_second,
            chainage_m + halt_share * (next_chainage_m - chainage_m) as halt_m,
            coalesce(
                speed_mps >= {{ standing_mps() }} and seconds_a_mps * speed_mps < 120
                and (seconds_a_mps > 0.3 or speed_mps < 5)
                and next_second - second > greatest(seconds_a_mps, 0.3) * (speed_mps + next_speed_mps)
                + case when next_speed_mps < {{ standing_mps() }} then 2 else 10 end,
                false
            ) as halts
        from gauged
    ) as timed
),

split as (
    select
        vehicle_id,
        line_id,
        2 * event_number + part as event_number,
        notch,
        signal_aspect,
        brake_pipe_kpa,
        driver_key,
        tonnage_t,
        next_notch,
        {% for name, halt in {'second': 'halt_second', 'chainage_m': 'halt_m', 'speed_mps': 0}.items() %}
            case when part = 1 then {{ halt }} else {{ name }} end as {{ name }},
            case when halts and part = 0 then {{ halt }} else next_{{ name }} end as next_{{ name }},
        {% endfor %}
        is_steady_next as is_steady,
        part = 0 and coalesce(second - earlier_second > {{ longest_gap_seconds }} and not is_steady_earlier, true)
            as is_first,
        (part = 1 or not halts)
        and coalesce(next_second - second > {{ longest_gap_seconds }} and not is_steady_next, true) as is_last
    from parts
)

select
    *,
    -- A recorder may write nothing while the train stands, so it moved off as late as its next speed allows.
    case
        when speed_mps < {{ standing_mps() }} and next_speed_mps > 0
            then greatest(second, next_second - 2 * (abs(next_chainage_m - chainage_m) + 1) / next_speed_mps)
        else second
    end as moves_second
from split
