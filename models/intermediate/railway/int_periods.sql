{% for name, relation in [
    ('passengers', ref('dim_period')),
    ('equipment', ref('dim_equipment_period')),
    ('track', ref('dim_track_period')),
    ('safety', ref('dim_safety_period')),
    ('driving', ref('dim_driving_period')),
] %}
    {% if not loop.first %}union all{% endif %}
    select
        '{{ name }}' as domain_name,
        periods.first_date,
        periods.as_of_date,
        {{ add_days('periods.as_of_date', '-settings.review_days') }} as review_after_date
    from {{ relation }} as periods
    cross join {{ ref('stg_settings') }} as settings
    where periods.as_of_date is not null
{% endfor %}
