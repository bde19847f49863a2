{{ config(materialized='view') }}

-- Without this test first, a build that only scores would read every ticket to find that it needs none.
with tickets as (
    select * from {{ ref('int_tickets') }}
    where is_valid and exists (select 1 from {{ ref('int_learning_sample') }})
),

legs as (
    select
        people.cut_off_date,
        cast(timed.departed_at as date) > people.cut_off_date as is_outcome,
        timed.*
    from {{ with_local_times('tickets', ['departed_at_utc']) }} as timed
    inner join {{ ref('int_cut_off_passengers') }} as people on timed.passenger_key = people.passenger_key
    cross join {{ ref('stg_settings') }} as settings
    where people.is_for_groups and not people.is_today
        and {{ days_between('people.cut_off_date', 'cast(timed.departed_at as date)') }}
        <= case when people.hops = 0 then settings.group_horizon_days else 0 end
),

{{ chain_trips('legs', 'cut_off_date, is_outcome, passenger_key') }},

past_links as (
    {{ chain_links('chained_trips', 'cut_off_date, is_outcome, passenger_key') }}
)

select
    cut_off_date,
    is_outcome,
    passenger_key,
    link_number,
    origin_city,
    destination_city,
    is_hidden,
    earliest_at_utc
from past_links

union all

-- Today's chains are built already.
select
    cut_offs.cut_off_date,
    false as is_outcome,
    links.passenger_key,
    links.link_number,
    links.origin_city,
    links.destination_city,
    links.is_hidden,
    links.earliest_at_utc
from {{ ref('int_links') }} as links
cross join {{ ref('int_cut_offs') }} as cut_offs
where cut_offs.task = 'group' and cut_offs.role = 'scoring'
