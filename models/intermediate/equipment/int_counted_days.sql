{{ config(materialized='view') }}

select
    days.*,
    days.recorded_date < period.first_date as is_misdated
from {{ ref('int_day_counts') }} as days
inner join {{ ref('int_equipment_period') }} as period on days.recorded_date <= period.as_of_date
