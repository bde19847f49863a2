with everyones as (
    select
        cut_off_date,
        origin_city,
        destination_city,
        {{ hidden_share('sum(rail_trips)', 'sum(hidden_trips)') }} as segment_hidden_share
    from {{ ref('int_cut_off_segments') }}
    group by cut_off_date, origin_city, destination_city
)

select
    mine.*,
    everyones.segment_hidden_share,
    -- These tell a segment that leaves home from one that returns.
    {% for end in ['origin', 'destination'] %}
        {{ ratio(
            'sum(mine.rail_trips + mine.hidden_trips) over (partition by mine.cut_off_date, mine.passenger_key, mine.'
                ~ end ~ '_city)',
            'sum(mine.rail_trips + mine.hidden_trips) over (partition by mine.cut_off_date, mine.passenger_key)'
        ) }} as {{ end }}_share,
    {% endfor %}
    people.is_today
from {{ ref('int_cut_off_segments') }} as mine
inner join {{ ref('int_cut_off_passengers') }} as people on {{ same('mine', 'people') }}
inner join everyones
    on mine.cut_off_date = everyones.cut_off_date
        and mine.origin_city = everyones.origin_city
        and mine.destination_city = everyones.destination_city
where people.hops = 0
