{{ config(materialized='view') }}

with timed as (
    select
        *,
        {{ from_microseconds(whole('started * 1e6')) }} as started_at_utc,
        {{ from_microseconds(whole('ended * 1e6')) }} as ended_at_utc
    from {{ ref('matched_stretches') }}
)

select
    stretches.*,
    cast(stretches.started_at as date) as passed_on
from {{ with_local_times('timed', ['started_at_utc', 'ended_at_utc']) }} as stretches
inner join {{ ref('int_track_period') }} as period on cast(stretches.started_at as date) <= period.as_of_date
