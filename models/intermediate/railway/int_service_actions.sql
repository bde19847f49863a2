{% set fewest_runs, least_saving, segments_listed = 20, 0.03, 5 %}

with timed as (
    select
        section_id,
        count(*) as runs,
        {{ ratio('count(*) filter (where late_seconds > 0)', 'count(late_seconds)') }} as late_share
    from {{ ref('int_recent_runs') }}
    group by section_id
),

savings as (
    select
        section_id,
        max(name) filter (where is_recommended) as name,
        1 - max(kwh_a_kt) filter (where is_recommended)
        / nullif({{ stable_sum('share * kwh_a_kt') }} / {{ stable_sum('share') }}, 0) as saving
    from {{ ref('dim_driving_modes') }}
    where kwh_a_kt is not null
    group by section_id
),

contested as (
    select
        monthly.origin_city,
        monthly.destination_city,
        {{ stable_sum('monthly.hidden_trips') }} as hidden_trips,
        sum(monthly.revenue_at_stake) as revenue_at_stake
    from {{ ref('fct_monthly_competition') }} as monthly
    inner join {{ ref('int_periods') }} as periods
        on periods.domain_name = 'passengers' and {{ days_between('monthly.month_date', 'periods.as_of_date') }} <= 365
    group by monthly.origin_city, monthly.destination_city
    having sum(monthly.hidden_trips) >= 1
    order by revenue_at_stake desc nulls last, hidden_trips desc, monthly.origin_city asc, monthly.destination_city asc
    limit {{ segments_listed }}
),

campaign as (
    select count(*) as people
    from {{ ref('fct_campaign_list') }}
    where not is_hold_out
)

select
    {{ action(
        3, 8, 'driving.fct_section_runs', "'Give the timetable more margin'",
        [percent('late_share'), "' of '", 'runs', "' recent runs took longer than it allows.'"],
        'late_share', subject="concat('Section ', section_id)"
    ) }}
from timed
where runs >= {{ fewest_runs }} and late_share > 0.5
union all
select
    {{ action(
        3, 9, 'driving.dim_driving_modes', "'Coach the recommended way of driving'",
        ["'It uses '", percent('saving'), "' less energy than the average run: '", 'lower(name)', "'.'"],
        'saving', subject="concat('Section ', section_id)"
    ) }}
from savings
where saving >= {{ least_saving }}
union all
select
    {{ action(
        3, 10, 'passengers.fct_monthly_competition', "'Review the fares and trains'",
        [whole('hidden_trips'), "' trips went by other means in 12 months'",
            "coalesce(', worth ' || cast(" ~ whole('revenue_at_stake') ~ " as string) || ' in fares', '')", "'.'"],
        'coalesce(revenue_at_stake, hidden_trips)', subject="concat(origin_city, ' to ', destination_city)"
    ) }}
from contested
union all
select
    {{ action(
        3, 11, 'passengers.fct_campaign_list', "'Contact those who may lapse'",
        ['people', "' consenting passengers are on the campaign list.'"], 'people', subject="'Passengers'"
    ) }}
from campaign
where people > 0
