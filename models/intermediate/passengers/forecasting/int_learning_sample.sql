with ranked as (
    select
        passenger_key,
        row_number() over (order by unit) as place
    from {{ ref('int_units') }}
    where exists (
            select 1 from {{ ref('int_cut_offs') }} as cut_offs
            where cut_offs.role != 'scoring'
        )
),

sampled as (
    select ranked.passenger_key
    from ranked
    cross join {{ ref('stg_settings') }} as settings
    where ranked.place <= case when settings.preset = 'paper' then 401300 else 15000 end
),

purchases as (
    select bought.*
    from {{ ref('int_purchases') }} as bought
    inner join {{ ref('int_purchasers') }} as purchasers on bought.purchaser_key = purchasers.purchaser_key
    where not purchasers.is_likely_reseller and exists (select 1 from sampled)
),

edges as (
    select
        purchaser_key as passenger_key,
        passenger_key as neighbour_key
    from purchases
    union all
    select
        passenger_key,
        purchaser_key as neighbour_key
    from purchases
    union all
    select
        passenger_key,
        companion_key as neighbour_key
    from {{ ref('int_co_travel') }}
),

near as (
    select distinct edges.neighbour_key as passenger_key
    from edges
    inner join sampled on edges.passenger_key = sampled.passenger_key
),

everyone as (
    select
        passenger_key,
        0 as hops
    from sampled
    union all
    select
        passenger_key,
        1 as hops
    from near
    union all
    select
        edges.neighbour_key as passenger_key,
        2 as hops
    from edges
    inner join near on edges.passenger_key = near.passenger_key
)

select
    passenger_key,
    min(hops) as hops
from everyone
group by passenger_key
