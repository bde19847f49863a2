with near as (
    select distinct
        cut_off_date,
        passenger_key,
        neighbour_key
    from {{ ref('int_cut_off_edges') }}
),

own as (
    select
        near.*,
        people.is_for_groups
    from near
    inner join {{ ref('int_cut_off_passengers') }} as people
        on near.cut_off_date = people.cut_off_date and near.passenger_key = people.passenger_key
    where people.hops = 0
),

reached as (
    select
        cut_off_date,
        passenger_key,
        neighbour_key as member_key,
        1 as hops
    from own

    union all

    select
        own.cut_off_date,
        own.passenger_key,
        near.neighbour_key as member_key,
        2 as hops
    from own
    inner join near on own.cut_off_date = near.cut_off_date and own.neighbour_key = near.passenger_key
    where own.is_for_groups and own.passenger_key != near.neighbour_key
)

select
    cut_off_date,
    passenger_key,
    member_key,
    min(hops) as hops
from reached
group by cut_off_date, passenger_key, member_key
