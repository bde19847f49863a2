{% set part_hash = hash_of('parts.file_number, parts.first_row, parts.landed_at_utc') %}

select
    parts.run_id,
    max(parts.line_id) as line_id,
    min(parts.run_on) as run_on,
    coalesce(min(parts.run_on), least(min(parts.landed_on), max(period.as_of_date))) as known_on,
    max_by(parts.vehicle_id, parts.file_number) as vehicle_id,
    max_by(parts.direction, parts.file_number) as given_direction,
    sum(parts.row_count) as row_count,
    {{ fingerprint('parts.run_id, bit_xor(' ~ part_hash ~ '), max(settings.definitions_digest)') }} as history_hash
from {{ ref('int_run_parts') }} as parts
cross join {{ ref('int_safety_period') }} as period
cross join {{ ref('stg_settings') }} as settings
group by parts.run_id
having min(parts.run_on) is null or min(parts.run_on) <= max(period.as_of_date)
