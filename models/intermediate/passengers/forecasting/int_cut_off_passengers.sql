{{ config(materialized='view') }}

with dates as (
    select
        cut_off_date,
        bool_or(role = 'scoring') as is_today,
        bool_or(task = 'group') as is_for_groups
    from {{ ref('int_cut_offs') }}
    group by cut_off_date
),

everyone as (
    select passenger_key from {{ ref('int_units') }}
    union
    select purchaser_key as passenger_key from {{ ref('int_purchasers') }}
)

select
    dates.*,
    sample_members.passenger_key,
    sample_members.hops
from {{ ref('int_learning_sample') }} as sample_members
cross join dates
where not dates.is_today

union all

select
    dates.*,
    everyone.passenger_key,
    0 as hops
from everyone
cross join dates
where dates.is_today
