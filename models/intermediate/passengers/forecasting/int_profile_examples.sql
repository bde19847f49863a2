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
    circles.circle_days_since_travel,
    totals.all_rail_trips,
    totals.all_hidden_trips,
    totals.faded_all_rail_trips,
    totals.faded_all_hidden_trips,
    {{ hidden_share('totals.all_rail_trips', 'totals.all_hidden_trips') }} as all_hidden_share,
    {{ hidden_share('totals.faded_all_rail_trips', 'totals.faded_all_hidden_trips') }} as faded_hidden_share
from {{ ref('int_cut_off_profiles') }} as profiles
inner join {{ ref('int_cut_offs') }} as cut_offs on profiles.cut_off_date = cut_offs.cut_off_date
inner join {{ ref('int_units') }} as units on profiles.passenger_key = units.passenger_key
left join {{ ref('int_learning_sample') }} as sampled on profiles.passenger_key = sampled.passenger_key
left join {{ ref('int_circle_totals') }} as circles on {{ same('profiles', 'circles') }}
left join {{ ref('int_cut_off_totals') }} as totals on {{ same('profiles', 'totals') }}
where cut_offs.role = 'scoring' or sampled.hops = 0
