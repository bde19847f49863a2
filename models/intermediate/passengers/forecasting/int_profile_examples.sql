{{ config(materialized='view') }}

select
    cut_offs.task,
    cut_offs.role,
    units.unit,
    profiles.*,
    coalesce(circles.circle_size, 0) as circle_size,
    {% for hops in ['near', 'far'] %}
        coalesce(circles.{{ hops }}_all_rail_trips, 0) as {{ hops }}_all_rail_trips,
        coalesce(circles.{{ hops }}_all_hidden_trips, 0) as {{ hops }}_all_hidden_trips,
    {% endfor %}
    circles.circle_days_since_travel
from {{ ref('int_cut_off_profiles') }} as profiles
inner join {{ ref('int_cut_offs') }} as cut_offs on profiles.cut_off_date = cut_offs.cut_off_date
inner join {{ ref('int_units') }} as units on profiles.passenger_key = units.passenger_key
left join {{ ref('int_learning_sample') }} as sampled on profiles.passenger_key = sampled.passenger_key
left join {{ ref('int_circle_totals') }} as circles
    on profiles.cut_off_date = circles.cut_off_date and profiles.passenger_key = circles.passenger_key
where cut_offs.role = 'scoring' or sampled.hops = 0
