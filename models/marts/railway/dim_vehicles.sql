with sightings as (
    select
        train_id as vehicle_id,
        'equipment' as seen_in,
        first_recorded_date as first_date,
        last_recorded_date as last_date
    from {{ ref('dim_trains') }}
    {% for seen_in, relation, day in [
        ('track', ref('fct_passes'), 'cast(started_at as date)'),
        ('safety', ref('fct_safety_runs'), 'run_on'),
        ('driving', ref('fct_section_runs'), 'cast(started_at as date)'),
        ('set aside', ref('fct_set_aside_runs'), 'cast(started_at as date)'),
    ] %}
        union all
        select
            vehicle_id,
            '{{ seen_in }}' as seen_in,
            {{ day }} as first_date,
            {{ day }} as last_date
        from {{ relation }}
    {% endfor %}
)

select
    vehicle_id,
    min(first_date) as first_seen_date,
    max(last_date) as last_seen_date,
    bool_or(seen_in = 'equipment' and last_date is not null) as has_equipment_logs,
    count(*) filter (where seen_in = 'track') as track_passes,
    count(*) filter (where seen_in = 'safety') as safety_runs,
    count(*) filter (where seen_in = 'driving') as section_runs
from sightings
where vehicle_id != ''
group by vehicle_id
