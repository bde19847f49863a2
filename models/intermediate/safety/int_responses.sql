{{ config(materialized='incremental', pre_hook=before_begin("{{ drop_outdated(ref('int_given_runs')) }}")) }}

with runs as {{ not_yet_built(ref('int_given_runs')) }},

landed as (
    select
        runs.history_hash,
        runs.run_id,
        responses.*
    from {{ ref('stg_vehicle_responses') }} as responses
    inner join {{ ref('int_run_parts') }} as parts
        on responses.file_number = parts.file_number and responses.given_run_id = parts.given_run_id
            and responses.line_id = parts.line_id and responses.run_on is not distinct from parts.run_on
    inner join runs on parts.run_id = runs.run_id
),

samples as {{ latest_rows('landed', 'history_hash, chainage_m') }},

-- Some systems count a load as negative.
loads as (
    select
        history_hash,
        case when avg(coalesce(q_left_kn, q_right_kn)) < 0 then -1 else 1 end as downward,
        {{ steady('abs(coalesce(avg(q_left_kn + q_right_kn) / 2, avg(q_left_kn), avg(q_right_kn)))') }} as mean_kn
    from samples
    group by history_hash
),

loaded as (
    select
        samples.*,
        loads.downward * samples.q_left_kn as left_kn,
        loads.downward * samples.q_right_kn as right_kn,
        coalesce(samples.static_load_kn, nullif(loads.mean_kn, 0)) as static_kn
    from samples
    inner join loads on samples.history_hash = loads.history_hash
)

select
    history_hash,
    run_id,
    chainage_m,
    speed_mps,
    {% for side in ['left', 'right'] %}
        -- A lifted wheel has no ratio, so its load counts as a twentieth of the static one.
        coalesce(
            yq_{{ side }},
            case
                when {{ side }}_kn is not null then y_{{ side }}_kn / greatest({{ side }}_kn, static_kn / 20)
            end
        ) as yq_{{ side }},
        coalesce(unloading_{{ side }}, 1 - {{ side }}_kn / static_kn) as unloading_{{ side }},
    {% endfor %}
    {% for channel in channels() %}{{ channel.column }},{% endfor %}
    coalesce(lateral_force_kn, y_left_kn - y_right_kn) as lateral_force_kn
from loaded
order by run_id, chainage_m
