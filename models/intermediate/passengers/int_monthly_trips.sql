with spans as (
    select
        origin_city,
        destination_city,
        is_hidden,
        cast(earliest_at as date) as first_date,
        cast(case when is_hidden then latest_at else earliest_at end as date) as last_date,
        count(*) as trips
    from {{ with_local_times(ref('int_links'), ['earliest_at_utc', 'latest_at_utc']) }} as links
    group by origin_city, destination_city, is_hidden, first_date, last_date
),

span_months as (
    select
        *,
        {{ each_number(
            '12 * year(first_date) + month(first_date) - 1', '12 * year(last_date) + month(last_date) - 1'
        ) }} as month_number
    from spans
),

dated as (
    select
        *,
        make_date(cast(floor(month_number / 12) as integer), cast(month_number % 12 + 1 as integer), 1) as month_date
    from span_months
),

-- A hidden trip has a range of dates, so each month takes its share of those days.
shared_out as (
    select
        *,
        trips * {{ ratio(
            days_between('greatest(first_date, month_date)', 'least(last_date, last_day(month_date))') ~ ' + 1',
            days_between('first_date', 'last_date') ~ ' + 1'
        ) }} as trips_in_month
    from dated
)

select
    origin_city,
    destination_city,
    month_date,
    cast(sum(case when is_hidden then 0 else trips end) as bigint) as rail_trips,
    {{ stable_sum('(case when is_hidden then trips_in_month else 0 end)') }} as hidden_trips
from shared_out
group by origin_city, destination_city, month_date
