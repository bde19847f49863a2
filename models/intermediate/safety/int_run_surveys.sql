{% set block_m = 100 %}

with usable as (
    select samples.*
    from {{ ref('stg_track_geometry') }} as samples
    cross join {{ ref('stg_settings') }} as settings
    where not samples.is_dated or samples.measured_on <= least(settings.as_of, cast(samples.landed_at_utc as date))
),

surveyed as (
    select
        line_id,
        measured_on,
        cast(floor(chainage_m / {{ block_m }}) as bigint) as block,
        bool_or(is_dated) as is_dated,
        max(chainage_m) - min(chainage_m) as span_m,
        sign(count(level_mm)) + sign(count(alignment_mm)) as main_measures,
        bit_xor({{ hash_of('chainage_m, ' ~ geometry_measures() | join(', ')) }}) as content_hash
    from usable
    group by line_id, measured_on, block
),

-- A model looks behind a run's first sample, and a forecast beyond its last.
candidates as (
    select
        runs.run_id,
        surveyed.*,
        surveyed.is_dated and surveyed.measured_on <= coalesce(runs.run_on, surveyed.measured_on) as is_earlier,
        surveyed.span_m >= 0.8 * max(surveyed.span_m) over (partition by runs.run_id, surveyed.block) as is_whole
    from {{ ref('int_runs') }} as runs
    cross join {{ ref('stg_settings') }} as settings
    inner join surveyed
        on runs.line_id = surveyed.line_id
            and surveyed.block * {{ block_m }}
            between runs.from_m - settings.horizon_m - 3 * {{ block_m }}
            and runs.to_m + settings.horizon_m + 2 * {{ block_m }}
),

ranked as (
    select
        *,
        row_number() over (
            partition by run_id, block
            order by
                main_measures desc, is_whole desc, is_earlier desc, is_dated asc,
                case when is_earlier or not is_dated then measured_on end desc, measured_on asc
        ) as place
    from candidates
)

select
    run_id,
    line_id,
    block,
    measured_on,
    case when is_dated then measured_on end as surveyed_on,
    content_hash
from ranked
where place = 1
