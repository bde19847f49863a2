with stretches as (
    {% for seen_in, relation in [
        ('centreline', ref('dim_sections')),
        ('survey', ref('fct_surveys')),
        ('work', ref('fct_work_effects')),
        ('safety', ref('fct_safety_runs')),
        ('driving', ref('dim_line_sections')),
    ] %}
        {% if not loop.first %}union all{% endif %}
        select
            line_id,
            '{{ seen_in }}' as seen_in,
            least(from_m, to_m) as from_m,
            greatest(from_m, to_m) as to_m
        from {{ relation }}
    {% endfor %}
)

select
    line_id,
    cast(min(from_m) as double) as from_m,
    cast(max(to_m) as double) as to_m,
    bool_or(seen_in = 'centreline') as has_centreline,
    count(*) filter (where seen_in = 'survey') as surveys,
    count(*) filter (where seen_in = 'safety') as safety_runs,
    count(*) filter (where seen_in = 'driving') as driving_sections
from stretches
where line_id is not null
group by line_id
