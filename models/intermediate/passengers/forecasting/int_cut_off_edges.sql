with events as (
    select
        people.cut_off_date,
        timed.relation,
        timed.passenger_key,
        timed.neighbour_key,
        timed.event_mark,
        timed.ticket_value * {{ ratio(
            days_between('period.first_date', 'cast(timed.departed_at as date)') ~ ' + 1',
            days_between('period.first_date', 'people.cut_off_date') ~ ' + 1'
        ) }} as weight
    from {{ with_local_times(ref('int_relation_events'), ['departed_at_utc']) }} as timed
    inner join {{ ref('int_cut_off_passengers') }} as people on timed.passenger_key = people.passenger_key
    cross join {{ ref('int_passenger_period') }} as period
    where cast(timed.departed_at as date) <= people.cut_off_date
        and people.hops <= case when people.is_for_groups then 1 else 0 end
),

edges as (
    select
        cut_off_date,
        relation,
        passenger_key,
        neighbour_key,
        count(*) as times,
        {{ stable_sum('weight') }} as weight,
        min(event_mark) as event_mark
    from events
    group by cut_off_date, relation, passenger_key, neighbour_key
),

drawn as (
    select
        edges.*,
        {{ draw('edges.event_mark, units.unit, settings.seed') }} as lot,
        settings.sampled_neighbours
    from edges
    left join {{ ref('int_units') }} as units on edges.neighbour_key = units.passenger_key
    cross join {{ ref('stg_settings') }} as settings
),

ranked as (
    select
        *,
        count(*) over (partition by cut_off_date, relation, passenger_key) as degree,
        row_number() over (partition by cut_off_date, relation, passenger_key order by times desc, lot asc) as place
    from drawn
),

-- The paper's sampling: neighbours in order of frequency are cut at 40% and 80%, and each part gives its share.
in_strata as (
    select
        *,
        case when 5 * place <= 2 * degree then 0 when 5 * place <= 4 * degree then 1 else 2 end as stratum
    from ranked
    where degree > sampled_neighbours
),

picks as (
    select
        *,
        row_number() over (partition by cut_off_date, relation, passenger_key, stratum order by lot) as pick,
        cast(round(sampled_neighbours / 5) as integer) as fifth
    from in_strata
)

select
    cut_off_date,
    relation,
    passenger_key,
    neighbour_key,
    weight,
    place
from ranked
where degree <= sampled_neighbours

union all

select
    cut_off_date,
    relation,
    passenger_key,
    neighbour_key,
    weight,
    2 * fifth * stratum + pick as place
from picks
where pick <= case when stratum = 2 then fifth else 2 * fifth end
