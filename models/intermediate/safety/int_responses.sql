{{ incremental_by('int_given_runs') }}

{% set carried = ['speed_mps'] + channels() | map(attribute='column') | list %}

with runs as {{ not_yet_built(ref('int_given_runs')) }},

-- A run that is sent again with the same columns replaces its span, since its chainage may be what was corrected.
corrections as (
    select
        earlier.run_id,
        earlier.file_number,
        later.from_m,
        later.to_m
    from {{ ref('int_run_parts') }} as earlier
    inner join {{ ref('int_run_parts') }} as later on earlier.run_id = later.run_id and earlier.layout = later.layout
    where later.file_number > earlier.file_number and later.row_count > 2
        and later.row_count * (earlier.to_m - earlier.from_m) >= 0.8 * earlier.row_count * (later.to_m - later.from_m)
),

landed as (
    select
        runs.history_hash,
        runs.run_id,
        responses.*
    from {{ ref('stg_vehicle_responses') }} as responses
    inner join {{ ref('int_run_parts') }} as parts
        on responses.file_number = parts.file_number and responses.given_run_id = parts.given_run_id
            and responses.line_id = parts.line_id and responses.run_on is not distinct from parts.run_on
            and responses.vehicle_id is not distinct from parts.vehicle_id
            and responses.direction is not distinct from parts.direction
    inner join runs on parts.run_id = runs.run_id
    anti join corrections
        on parts.run_id = corrections.run_id and parts.file_number = corrections.file_number
            and responses.chainage_m between corrections.from_m and corrections.to_m
),

-- Some systems count a load as negative.
loads as (
    select
        history_hash,
        case when avg(coalesce(q_left_kn, q_right_kn)) < 0 then -1 else 1 end as downward,
        {{ steady('abs(coalesce(avg(q_left_kn + q_right_kn) / 2, avg(q_left_kn), avg(q_right_kn)))') }} as mean_kn
    from landed
    group by history_hash
),

loaded as (
    select
        landed.*,
        loads.downward * landed.q_left_kn as left_kn,
        loads.downward * landed.q_right_kn as right_kn,
        coalesce(landed.static_load_kn, nullif(loads.mean_kn, 0)) as static_kn
    from landed
    inner join loads on landed.history_hash = loads.history_hash
),

derived as (
    select
        history_hash,
        run_id,
        chainage_m,
        file_number,
        {{ landing_order() }} as recency,
        {{ carried | join(', ') }},
        {% for side in ['left', 'right'] %}
            -- A lifted wheel has no ratio, so its load counts as a twentieth of the static one.
            coalesce(
                yq_{{ side }},
                case
                    when {{ side }}_kn is not null and static_kn > 0
                        then y_{{ side }}_kn / greatest({{ side }}_kn, static_kn / 20)
                end
            ) as yq_{{ side }},
            coalesce(unloading_{{ side }}, 1 - {{ side }}_kn / static_kn) as unloading_{{ side }},
        {% endfor %}
        coalesce(lateral_force_kn, y_left_kn - y_right_kn) as lateral_force_kn
    from loaded
),

{{ single_and_several('derived', ['history_hash', 'chainage_m']) }}

select
    history_hash,
    run_id,
    chainage_m,
    {{ (carried + safety_measures()) | join(', ') }},
    recency
from single
union all
select
    history_hash,
    run_id,
    chainage_m,
    {% for name in carried %}
        max_by({{ name }}, recency) filter (where {{ name }} is not null) as {{ name }},
    {% endfor %}
    {% for name in safety_measures() %}
        -- The later file's, and within one file the most severe.
        max_by({{ name }}, file_number * 1e5 + {{ severity(quoted_text(name), name) }})
        filter (where {{ name }} is not null) as {{ name }},
    {% endfor %}
    max(recency) as recency
from several
group by history_hash, run_id, chainage_m
order by history_hash, chainage_m
