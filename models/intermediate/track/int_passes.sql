{% set at_start = seconds_between('passes.started_at_utc', 'passes.sampled_at_utc') %}
{% set at_end = seconds_between('passes.ended_at_utc', 'passes.last_sampled_at_utc') %}

with centrelines as (
    select bit_xor({{ fingerprint('line_id, latitude, longitude, chainage_m, place') }}) as content_hash
    from {{ ref('stg_centreline_points') }}
),

passes as (
    select
        pass_id,
        min(vehicle_id) as vehicle_id,
        coalesce(min(started_at_utc) filter (where has_fixes), min(started_at_utc)) as started_at_utc,
        min(started_at_utc) filter (where not has_fixes) as sampled_at_utc,
        max(ended_at_utc) filter (where has_fixes) as ended_at_utc,
        max(ended_at_utc) filter (where not has_fixes) as last_sampled_at_utc,
        max(observed_at_utc) as observed_at_utc,
        cast(coalesce(sum(landed_rows) filter (where has_fixes), 0) as bigint) as fixes,
        cast(coalesce(sum(landed_rows) filter (where not has_fixes), 0) as bigint) as samples,
        count(*) filter (where not has_fixes) as sample_files,
        bit_xor({{ fingerprint('history_hash, pass_id') }}) filter (where has_fixes) as fixes_hash,
        bit_xor({{ fingerprint('history_hash, pass_id') }}) filter (where not has_fixes) as samples_hash
    from {{ ref('int_pass_files') }}
    group by pass_id
)

select
    passes.*,
    {{ fingerprint('passes.fixes_hash, centrelines.content_hash') }} as matching_hash,
    -- Samples without a clock count from 1970, and start at the first fix.
    -- So do those that last as long as the fixes, and are all much earlier or later.
    case
        when passes.sampled_at_utc < timestamp '1970-01-03' then {{ at_start }}
        when abs({{ at_start }}) > 20 and abs({{ at_start }} - {{ at_end }}) < 5 then round({{ at_start }})
        else 0
    end as clock_offset_seconds
from {{ with_local_times('passes', ['started_at_utc', 'observed_at_utc']) }} as passes
cross join centrelines
