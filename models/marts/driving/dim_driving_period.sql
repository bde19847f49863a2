with landed as (
    select
        cast(coalesce(sum(days.events) filter (where days.recorded_on <= period.as_of_date), 0) as bigint) as used,
        cast(sum(days.events) as bigint) as events,
        sum(days.unplaced_events) filter (where days.recorded_on <= period.as_of_date)
        - (select count(matched.chainage_m) from {{ ref('matched_events') }} as matched) as unplaced
    from {{ ref('int_event_days') }} as days
    cross join {{ ref('int_driving_period') }} as period
),

counts as (
    select
        (select count(reason) from {{ ref('int_judged_passages') }}) as set_aside,
        (
            select count(*) from {{ ref('int_run_facts') }}
            where not has_notch
        ) as without_notch,
        (
            select count(*) from {{ ref('dim_line_sections') }}
            where runs = 0
        ) as without_runs,
        (
            select count(*) from {{ ref('dim_line_sections') }}
            where is_from_stops
        ) as from_stops,
        (
            select count(*) from {{ ref('stg_line_sections') }}
            where from_m = to_m
        ) as without_length,
        (select count(*) from {{ ref('stg_run_labels') }}) - (select count(*) from {{ ref('int_labelled_runs') }})
            as unused_labels
)

select
    period.first_date,
    period.as_of_date,
    landed.used as records_used,
    landed.events - landed.used as records_waiting,
    nullif(concat_ws(
        ' ',
        'Runs set aside: ' || nullif(counts.set_aside, 0) || ', in driving.fct_set_aside_runs.',
        'Events that are on no line in track_centrelines: ' || nullif(landed.unplaced, 0) || '.',
        'Runs without a notch, so that coasting cannot be told: ' || nullif(counts.without_notch, 0) || '.',
        'Sections that no train ran from from_m to to_m: ' || nullif(counts.without_runs, 0) || '.',
        'Sections left out for having no length: ' || nullif(counts.without_length, 0) || '.',
        'Sections found from where trains stop: ' || nullif(counts.from_stops, 0) || '.',
        'Labels that match no run, or repeat: ' || nullif(counts.unused_labels, 0) || '.'
    ), '') as remarks
from {{ ref('int_driving_period') }} as period
cross join landed
cross join counts
where landed.events > 0
