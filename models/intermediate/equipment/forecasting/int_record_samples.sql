{{ config(materialized='view') }}

{% set normal_a_day, faults_a_day = 6, 200 %}

with marked as (
    select
        records.*,
        case
            when records.fault_type is null then ceil(days.instants / {{ normal_a_day }}e0)
            else ceil(days.fault_rows / {{ faults_a_day }}e0)
        end as stride
    from {{ cleaned_records() }} as records
    inner join {{ ref('int_counted_days') }} as days on records.history_hash = days.history_hash
    where not days.is_misdated
)

select
    {{ draw('train_id, cab, channel, recorded_at_utc') }} as record_id,
    *
from marked
where {{ draw('recorded_at_utc') }} % cast(stride as bigint) = 0
