with everyones as (
    select
        cut_off_date,
        origin_city,
        destination_city,
        {{ hidden_share('sum(rail_trips)', 'sum(hidden_trips)') }} as segment_hidden_share
    from {{ ref('int_cut_off_segments') }}
    group by cut_off_date, origin_city, destination_city
),

own as (
    select
        mine.*,
        everyones.segment_hidden_share,
        -- These tell a segment that leaves home from one that returns.
        sum(mine.rail_trips + mine.hidden_trips)
            over (partition by mine.cut_off_date, mine.passenger_key, mine.origin_city) as trips_from_origin,
        sum(mine.rail_trips + mine.hidden_trips)
            over (partition by mine.cut_off_date, mine.passenger_key, mine.destination_city) as trips_to_destination
    from {{ ref('int_cut_off_segments') }} as mine
    inner join everyones
        on mine.cut_off_date = everyones.cut_off_date
            and mine.origin_city = everyones.origin_city
            and mine.destination_city = everyones.destination_city
)

select
    {{ draw('people.unit, people.cut_off_date, own.origin_city, own.destination_city') }} as example_id,
    outcome.current_group as label,
    people.*,
    {% for column in [
        'origin_city', 'destination_city', 'distance_km', 'segment_hidden_share', 'days_since_segment',
        'loyalty_index', 'current_group', 'last_period_group'
    ] %}
        own.{{ column }},
    {% endfor %}
    {% for trips in ['rail_trips', 'hidden_trips'] %}
        own.{{ trips }},
        own.recent_{{ trips }},
        own.faded_{{ trips }},
        own.band_{{ trips }},
        totals.all_{{ trips }},
        totals.faded_all_{{ trips }},
        coalesce(back.{{ trips }}, 0) as back_{{ trips }},
        coalesce(back.faded_{{ trips }}, 0) as faded_back_{{ trips }},
        coalesce(circle.near_{{ trips }}, 0) as near_{{ trips }},
        coalesce(circle.far_{{ trips }}, 0) as far_{{ trips }},
    {% endfor %}
    {{ hidden_share('circle.near_rail_trips', 'circle.near_hidden_trips') }} as near_hidden_share,
    {{ hidden_share('circle.far_rail_trips', 'circle.far_hidden_trips') }} as far_hidden_share,
    {{ hidden_share('totals.all_rail_trips', 'totals.all_hidden_trips') }} as all_hidden_share,
    {{ hidden_share('totals.faded_all_rail_trips', 'totals.faded_all_hidden_trips') }} as faded_hidden_share,
    {{ ratio('own.trips_from_origin', 'totals.all_rail_trips + totals.all_hidden_trips') }} as origin_share,
    {{ ratio('own.trips_to_destination', 'totals.all_rail_trips + totals.all_hidden_trips') }} as destination_share
from own
inner join {{ ref('int_profile_examples') }} as people
    on {{ same('own', 'people') }} and people.task = 'group'
inner join {{ ref('int_cut_off_totals') }} as totals on {{ same('own', 'totals') }}
left join {{ ref('int_cut_off_segments') }} as back
    on {{ same('own', 'back') }} and own.origin_city = back.destination_city and own.destination_city = back.origin_city
left join {{ ref('int_circle_trips') }} as circle on {{ same('own', 'circle', on_segment=true) }}
left join {{ ref('int_cut_off_counts') }} as outcome
    on {{ same('own', 'outcome', on_segment=true) }} and outcome.is_outcome
where people.role = 'scoring' or outcome.is_outcome
