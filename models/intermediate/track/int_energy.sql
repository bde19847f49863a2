{{ incremental_by('int_legs') }}

{% set axes = ['x', 'y', 'z'] %}
{% set slowest_mps = 1 %}

with legs as {{ not_yet_built(ref('int_legs')) }},

knots as (
    select
        legs.history_hash,
        legs.samples_hash,
        legs.sensor_id,
        {{ unnested({'second': 'aligned.seconds', 'start_m': 'aligned.starts_m', 'velocity': 'aligned.velocities'}) }}
    from {{ ref('aligned_legs') }} as aligned
    inner join legs on aligned.history_hash = legs.history_hash
),

-- Joining on the whole second is twice as fast as finding each slice's nearest knot.
spans as (
    select
        knots.history_hash,
        abs(knots.velocity) as speed_mps,
        knots.start_m + knots.velocity * slices.fraction - abs(knots.velocity) * slices.duration / 2 as from_m,
        knots.start_m + knots.velocity * slices.fraction + abs(knots.velocity) * slices.duration / 2 as to_m,
        slices.energy_x,
        slices.energy_y,
        slices.energy_z
    from {{ ref('int_slices') }} as slices
    inner join knots
        on slices.history_hash = knots.samples_hash
            and slices.sensor_id = knots.sensor_id
            and slices.second = knots.second
    where abs(knots.velocity) >= {{ slowest_mps }}
),

-- A slice that crosses a metre's edge counts on both sides, so that no metre is skipped at speed.
pieces as (
    select
        *,
        {{ each_number('cast(floor(from_m) as integer)', 'cast(floor(to_m) as integer)') }} as metre
    from spans
),

{% set length = '(least(to_m, metre + 1) - greatest(from_m, metre))' %}
bins as (
    select
        history_hash,
        cast(metre as integer) as chainage_m,
        {% for axis in axes %}
            cast(
                sum({{ length }} * energy_{{ axis }}) / sum({{ length }} + 0 * energy_{{ axis }}) as float
            ) as energy_{{ axis }},
        {% endfor %}
        cast(sum({{ length }} * speed_mps) / sum({{ length }}) as float) as speed_mps
    from pieces
    group by history_hash, metre
    having sum({{ length }}) > 0.3
),

line_ends as (
    select
        line_id,
        min(from_m) as from_m,
        max(to_m) as to_m
    from {{ ref('line_marks') }}
    group by line_id
)

select
    bins.*,
    {% for axis in axes %}
        cast(avg(bins.energy_{{ axis }}) over around as float) as smoothed_{{ axis }},
    {% endfor %}
    cast(floor(bins.chainage_m / settings.section_m) as integer) as section
from bins
inner join legs on bins.history_hash = legs.history_hash
inner join line_ends
    on legs.line_id = line_ends.line_id and bins.chainage_m + 1 > line_ends.from_m and bins.chainage_m < line_ends.to_m
cross join {{ ref('stg_settings') }} as settings
window around as (
    partition by bins.history_hash order by bins.chainage_m
    range between {{ half_window() }} preceding and {{ half_window() }} following
)
