with span as (
    select
        cast(date_trunc('year', min(least(first_date, as_of_date))) as date) as first_date,
        max(as_of_date) as newest_date
    from {{ ref('int_periods') }}
),

offsets as (
    select
        *,
        {{ each_number(0, days_between('first_date', 'newest_date') ~ ' + 3653') }} as days_on
    from span
),

days as (
    select
        {{ add_days('first_date', 'days_on') }} as calendar_date,
        newest_date
    from offsets
)

select
    calendar_date,
    cast(year(calendar_date) as integer) as calendar_year,
    {% for unit in ['quarter', 'month', 'week'] %}
        cast(date_trunc('{{ unit }}', calendar_date) as date) as {{ unit }}_date,
    {% endfor %}
    cast({{ iso_weekday('calendar_date') }} as integer) as weekday_number,
    {{ iso_weekday('calendar_date') }} > 5 as is_weekend,
    {{ days_between('calendar_date', 'newest_date') }} as days_ago
from days
