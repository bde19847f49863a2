with points as (
    select
        run_key,
        section_id,
        point,
        phase,
        step_seconds
    from {{ ref('int_profiles') }}
)

{{ phase_stretches('points', 'run_key') }}
