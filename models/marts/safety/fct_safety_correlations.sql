{% set most_samples = 20000 %}
{% set lists = {'attribute': [], 'reading': []} %}
{% for name in ['chainage_m', 'speed_mps'] + safety_measures() + geometry_measures() %}
    {% do lists.attribute.append(quoted_text(name)) %}
    {% do lists.reading.append(('under.' if name in geometry_measures() else 'drawn.') ~ name) %}
{% endfor %}
{% for channel in channels() %}
    {% do lists.attribute.append(channel.name) %}
    {% do lists.reading.append('drawn.' ~ channel.column) %}
{% endfor %}

with drawn as (
    select
        *,
        {{ draw('run_id, chainage_m') }} as sample_id
    from {{ ref('int_responses') }}
    order by coalesce({{ safety_measures() | join(', ') }}) is null, sample_id
    limit {{ most_samples }}
),

readings as (
    select
        drawn.sample_id,
        {{ stacked(lists) }}
    from drawn
    left join {{ ref('int_sample_geometry') }} as under
        on drawn.run_id = under.run_id and drawn.chainage_m = under.chainage_m
)

select
    one.attribute,
    other.attribute as other_attribute,
    {{ steady('corr(one.reading, other.reading)') }} as correlation,
    count(*) as samples
from readings as one
inner join readings as other on one.sample_id = other.sample_id and one.attribute != other.attribute
where one.reading is not null and other.reading is not null
group by one.attribute, other.attribute
having min(one.reading) < max(one.reading) and min(other.reading) < max(other.reading)
