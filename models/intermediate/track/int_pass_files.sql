{{ incremental_by('int_track_files') }}

with files as {{ not_yet_built(ref('int_track_files')) }},

contents as (
    select
        fixes.file_number,
        fixes.pass_id,
        true as has_fixes,
        min(fixes.vehicle_id) as vehicle_id,
        min(fixes.recorded_at_utc) as started_at_utc,
        max(fixes.recorded_at_utc) as ended_at_utc,
        max(case when fixes.recorded_at_utc <= fixes.landed_at_utc then fixes.recorded_at_utc end) as observed_at_utc,
        count(*) as landed_rows
    from {{ ref('stg_fixes') }} as fixes
    semi join files on fixes.file_number = files.file_number
    group by fixes.file_number, fixes.pass_id

    union all

    select
        samples.file_number,
        samples.pass_id,
        false as has_fixes,
        null as vehicle_id,
        min(samples.recorded_at_utc) as started_at_utc,
        max(samples.recorded_at_utc) as ended_at_utc,
        null as observed_at_utc,
        count(*) as landed_rows
    from {{ ref('stg_accelerations') }} as samples
    semi join files on samples.file_number = files.file_number
    group by samples.file_number, samples.pass_id
)

select
    contents.*,
    files.history_hash
from contents
inner join files on contents.file_number = files.file_number
