{{ config(materialized='view') }}

{% set bucket = 128 %}

with buckets as (
    select
        *,
        {{ each_number(whole_division('first_event', bucket), whole_division('last_event', bucket)) }} as bucket
    from {{ ref('int_passages') }}
)

select
    passages.run_key,
    passages.section_id,
    passages.started_second,
    passages.ended_second,
    spans.*,
    -- Shares of the way, which takes out the odometer's error between two stops.
    (spans.chainage_m - passages.entry_m) / (passages.exit_m - passages.entry_m) as share,
    (spans.next_chainage_m - passages.entry_m) / (passages.exit_m - passages.entry_m) as next_share
from buckets as passages
inner join {{ ref('int_spans') }} as spans
    on passages.vehicle_id = spans.vehicle_id and passages.bucket = {{ whole_division('spans.event_number', bucket) }}
where spans.event_number between passages.first_event and passages.last_event and spans.second < passages.ended_second
