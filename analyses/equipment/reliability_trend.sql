-- Which fault types are getting more common, for the hours run?
-- depends_on: {{ ref('dim_equipment_period') }}
-- depends_on: {{ ref('fct_monthly_reliability') }}
with months as (
    select
        monthly.*,
        period.as_of_date - monthly.month_date < 183 as is_recent
    from equipment.fct_monthly_reliability as monthly
    inner join equipment.dim_equipment_period as period on period.as_of_date - monthly.month_date < 365
),

rates as (
    select
        fault_type,
        sum(episodes) as episodes,
        1000 * sum(episodes) filter (where not is_recent) / nullif(sum(operating_hours) filter (where not is_recent), 0)
            as per_1000_hours_before,
        1000 * sum(episodes) filter (where is_recent) / nullif(sum(operating_hours) filter (where is_recent), 0)
            as per_1000_hours_in_last_six_months
    from months
    group by fault_type
)

select *
from rates
order by per_1000_hours_in_last_six_months - per_1000_hours_before desc nulls last
