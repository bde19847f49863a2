with centrelines as (
    select bit_xor({{ hash_of('line_id, place, latitude, longitude, chainage_m') }}) as lines_hash
    from {{ ref('stg_centreline_points') }}
)

select
    fixes.vehicle_id,
    fixes.spell,
    count(*) as fixes,
    {{ fingerprint(
        'bit_xor(' ~ hash_of('fixes.file_number, fixes.row_number, fixes.recorded_at_utc, fixes.latitude') ~ '), '
        ~ 'max(centrelines.lines_hash), max(settings.definitions_digest)'
    ) }} as history_hash
from {{ ref('int_gps_fixes') }} as fixes
cross join centrelines
cross join {{ ref('stg_settings') }} as settings
group by fixes.vehicle_id, fixes.spell
