with days as (
    select as_of_date from {{ ref('fault_scores') }}
    union distinct
    select cut_offs.cut_off_date from {{ ref('int_fault_cut_offs') }} as cut_offs
    inner join {{ ref('fault_model') }} as served on served.model_id is not null
    where cut_offs.role in ('scoring', 'review')
    union distinct
    select as_of_date from {{ ref('int_fault_plan') }}
),

fault_types as (
    select
        fault_type,
        min(started_date) as first_date
    from {{ ref('int_episodes') }}
    where not is_misdated
    group by fault_type
),

expected as (
    select
        trains.train_id,
        fault_types.fault_type,
        days.as_of_date
    from days
    inner join {{ ref('int_trains') }} as trains on coalesce(days.as_of_date >= trains.first_recorded_date, true)
    inner join fault_types on days.as_of_date >= fault_types.first_date
)

select
    coalesce(expected.train_id, scores.train_id) as train_id,
    coalesce(expected.fault_type, scores.fault_type) as fault_type,
    coalesce(expected.as_of_date, scores.as_of_date) as as_of_date,
    scores.probability,
    case
        when scores.probability is not null then scores.reasons
        when served.model_id is null then served.note
        else concat('Unknown: no record of the ', settings.recent_record_days, ' days to this date had come in.')
    end as reasons,
    scores.model_id
from expected
full outer join {{ ref('fault_scores') }} as scores
    on expected.train_id = scores.train_id and expected.fault_type = scores.fault_type
        and expected.as_of_date = scores.as_of_date
cross join {{ ref('fault_model') }} as served
cross join {{ ref('stg_settings') }} as settings
