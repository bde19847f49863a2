{% set words = {
    'departure_seconds': ['brisk start', 'gentle start'],
    'top_speed_mps': ['slow cruise', 'fast cruise'],
    'coasting_share': ['little coasting', 'much coasting'],
    'notch_range': ['steady notch', 'busy notch'],
    'braking_mps2': ['light braking', 'firm braking'],
    'arrival_seconds': ['quick arrival', 'slow arrival'],
    'reaccelerations': ['smooth approach', 'power again on approach'],
} %}
{% set lists = {'reading': [], 'low_words': [], 'high_words': []} %}
{% for name, (low, high) in words.items() %}
    {% do lists.reading.append('cast(' ~ name ~ ' as double)') %}
    {% do lists.low_words.append(quoted_text(low)) %}
    {% do lists.high_words.append(quoted_text(high)) %}
{% endfor %}

with readings as (
    select
        mode_id,
        section_id,
        stop_pattern,
        {{ stacked(lists) }}
    from {{ ref('int_mode_runs') }}
    where is_telling
),

scaled as (
    select
        *,
        {{ ratio('reading - avg(reading) over alike', 'stddev_pop(reading) over alike') }} as deviation
    from readings
    window alike as (partition by section_id, stop_pattern, low_words)
),

traits as (
    select
        mode_id,
        case when avg(deviation) < 0 then low_words else high_words end as words,
        round(abs(avg(deviation)), 4) as strength
    from scaled
    group by mode_id, low_words, high_words
),

ranked as (
    select
        *,
        row_number() over (partition by mode_id order by strength desc nulls last, words asc) as place
    from traits
)

select
    mode_id,
    coalesce({{ joined('case when place <= 3 and strength >= 0.4 then words end', ', ', 'place') }}, 'usual driving')
        as words
from ranked
group by mode_id
