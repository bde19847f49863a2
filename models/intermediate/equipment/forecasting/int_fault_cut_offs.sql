with plan as (
    select
        plan.*,
        settings.fault_horizon_days as horizon_days
    from {{ ref('int_fault_plan') }} as plan
    cross join {{ ref('stg_settings') }} as settings
    where plan.obstacle is null
),

ages as (
    select
        *,
        {{ each_number(0, 'least(history_days - 1, 1095)') }} as age_days
    from plan
),

issued as (
    select
        cut_off_date,
        max(cut_off_date) over () as last_issued_date
    from {{ ref('stg_issued_days') }}
    where task = 'fault'
),

latest as (
    select max(cut_off_date) as cut_off_date from issued
),

days as (
    select
        ages.*,
        {{ add_days('ages.as_of_date', '-ages.age_days') }} as cut_off_date,
        issued.last_issued_date,
        coalesce({{ add_days('ages.as_of_date', '-ages.age_days') }} > latest.cut_off_date, true) as is_after_issues
    from ages
    cross join latest
    left join issued on {{ add_days('ages.as_of_date', '-ages.age_days') }} = issued.cut_off_date
)

{% for role, condition in {
    'training': 'first_trained_date is null and age_days >= horizon_days',
    'watch': 'age_days < 28',
    'review': 'last_issued_date is not null and age_days between horizon_days and 730',
    'scoring': 'case when age_days = 0 then coalesce(last_issued_date = as_of_date, true)
        else cut_off_date >= first_trained_date and is_after_issues end'
}.items() %}
    select
        '{{ role }}' as role,
        cut_off_date
    from days
    where {{ condition }}
    {{ 'union all' if not loop.last }}
{% endfor %}
