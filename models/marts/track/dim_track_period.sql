with counts as (
    select
        min(cast(passes.started_at as date)) filter (where passes.fixes > 0) as first_date,
        count(*) as passes,
        count(*) filter (where {{ seconds_between('passes.started_at_utc', 'passes.ended_at_utc') }} > 86400) as reused
    from {{ ref('int_passes') }} as passes
),

shown as (
    select
        count(*) as passes,
        count(*) filter (where status != 'used') as unused,
        min(reason) as reason
    from {{ ref('fct_passes') }}
),

works as (
    select
        count(*) filter (where not is_waiting) as done,
        count(*) filter (where is_waiting) as waiting,
        count(*) filter (where problem is not null) as unplaced,
        min(problem) as problem
    from {{ ref('int_works') }}
),

surveys as (
    select
        (select count(*) from {{ ref('int_surveys') }}) as landed,
        (select count(*) from {{ ref('fct_surveys') }}) as used,
        (select count(distinct concat(line_id, measured_on)) from {{ ref('fct_geometry_quality') }}) as judged
)

select
    counts.first_date,
    period.as_of_date,
    shown.passes + works.done + surveys.used as records_used,
    counts.passes - shown.passes + works.waiting + surveys.landed - surveys.used as records_waiting,
    nullif(concat_ws(
        ' ',
        'Passes not used: ' || nullif(shown.unused, 0) || ', in track.fct_passes (for one, ' || shown.reason || ').',
        'Pass ids that last over a day, of which fct_signal_energy shows one run: ' || nullif(counts.reused, 0) || '.',
        'Surveys without 100 m of level or alignment in steps of 1.5 m or less: '
        || nullif(surveys.used - surveys.judged, 0) || '.',
        'Works not placed: ' || nullif(works.unplaced, 0) || ' (for one, ' || works.problem || ').'
    ), '') as remarks
from {{ ref('int_track_period') }} as period
cross join counts
cross join shown
cross join works
cross join surveys
where exists (
        select 1 from {{ ref('stg_files') }} as files
        where files.rows_loaded > 0
            and (files.feed like 'track%' or files.feed in ('vehicle_positions', 'accelerations'))
    )
