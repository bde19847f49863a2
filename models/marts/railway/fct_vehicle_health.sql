with risks as (
    select
        risks.*,
        row_number() over (partition by risks.train_id order by risks.probability desc, risks.fault_type asc) as place
    from {{ ref('fct_fault_risks') }} as risks
    inner join {{ ref('int_periods') }} as periods
        on periods.domain_name = 'equipment' and risks.as_of_date = periods.as_of_date
    where risks.probability is not null
),

faults as (
    select
        trains.train_id,
        count(episodes.train_id) as fault_episodes
    from {{ ref('dim_trains') }} as trains
    inner join {{ ref('int_periods') }} as periods
        on periods.domain_name = 'equipment' and trains.last_recorded_date > periods.review_after_date
    left join {{ ref('fct_fault_episodes') }} as episodes
        on trains.train_id = episodes.train_id and cast(episodes.started_at as date) > periods.review_after_date
    -- Logs that have never shown a fault may not record them at all.
    where exists (select 1 from {{ ref('fct_fault_episodes') }})
    group by trains.train_id
),

rides as (
    select
        *,
        row_number() over (partition by vehicle_id order by is_rougher desc nulls last, ride_ratio desc) as place
    from {{ ref('fct_vehicle_rides') }}
),

runs as (
    select
        *,
        kwh_a_kt / nullif(median(kwh_a_kt) over (partition by section_id), 0) as energy_ratio
    from {{ ref('int_recent_runs') }}
),

driving as (
    select
        vehicle_id,
        count(*) as runs,
        100 * {{ ratio('sum(harsh_brakings)', 'count(*)') }} as harsh_brakings_per_100_runs,
        100 * {{ ratio('sum(overspeeds)', 'count(*)') }} as overspeeds_per_100_runs,
        {{ ratio('count(*) filter (where late_seconds > 0)', 'count(late_seconds)') }} as late_share,
        median(energy_ratio) as energy_ratio
    from runs
    group by vehicle_id
)

select
    vehicles.vehicle_id,
    vehicles.last_seen_date,
    risks.fault_type as likeliest_fault_type,
    risks.probability as fault_probability,
    risks.reasons as fault_reasons,
    faults.fault_episodes,
    rides.axis as ride_axis,
    rides.ride_ratio,
    rides.is_rougher as is_rougher_than_peers,
    driving.runs,
    driving.harsh_brakings_per_100_runs,
    driving.overspeeds_per_100_runs,
    driving.late_share,
    driving.energy_ratio,
    risks.model_id
from {{ ref('dim_vehicles') }} as vehicles
left join risks on vehicles.vehicle_id = risks.train_id and risks.place = 1
left join faults on vehicles.vehicle_id = faults.train_id
left join rides on vehicles.vehicle_id = rides.vehicle_id and rides.place = 1
left join driving on vehicles.vehicle_id = driving.vehicle_id
