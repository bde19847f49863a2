{% set founders, block_m, period_days = 48, 1000, 30 %}

with legs as (
    select
        {{ fingerprint('stretches.history_hash, stretches.stretch_number, sensors.history_hash, sensors.sensor_id') }}
            as leg_key,
        stretches.pass_id,
        stretches.stretch_number,
        sensors.sensor_id,
        sensors.history_hash as samples_hash,
        coalesce(passes.vehicle_id, '') as vehicle_id,
        stretches.line_id,
        stretches.direction,
        stretches.passed_on,
        stretches.started,
        passes.clock_offset_seconds,
        stretches.from_m,
        stretches.to_m,
        stretches.scatter_m,
        stretches.chainage,
        cast(floor(stretches.started / 86400 / {{ period_days }}) as integer) as period
    from {{ ref('int_stretches') }} as stretches
    inner join {{ ref('int_passes') }} as passes on stretches.pass_id = passes.pass_id
    inner join {{ ref('int_pass_sensors') }} as sensors on passes.samples_hash = sensors.history_hash
    where stretches.reason is null and sensors.is_dense and sensors.is_alive
        and sensors.first_second < stretches.ended + passes.clock_offset_seconds
        and sensors.last_second > stretches.started + passes.clock_offset_seconds
),

blocks as (
    select
        leg_key,
        line_id,
        direction,
        started,
        pass_id,
        sensor_id,
        {% set first = 'cast(floor(from_m / ' ~ block_m ~ ' + 0.2) as integer)' %}
        {% set last = 'cast(floor(to_m / ' ~ block_m ~ ' - 0.2) as integer)' %}
        {{ each_number(first, 'greatest(' ~ first ~ ', ' ~ last ~ ')') }} as block
    from legs
),

founders as (
    select distinct leg_key
    from (
        select
            leg_key,
            row_number() over (partition by line_id, direction, block order by started, pass_id, sensor_id) as place
        from blocks
    ) as ranked
    where place <= {{ founders }}
),

marked as (
    select
        legs.*,
        founders.leg_key is not null as is_founder
    from legs
    left join founders on legs.leg_key = founders.leg_key
)

-- The first legs over each kilometre are aligned together. Later ones are aligned with those and with earlier months.
select
    *,
    {{ fingerprint('leg_key,
        bit_xor(case when is_founder then leg_key end) over (partition by line_id),
        case when not is_founder then bit_xor(leg_key) over earlier_periods end') }} as history_hash
from marked
window earlier_periods as (
    partition by line_id, direction order by period range between unbounded preceding and 1 preceding
)
