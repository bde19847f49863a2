with standing as (
    select alerts.*
    from {{ ref('fct_fault_alerts') }} as alerts
    inner join {{ ref('fct_alert_outcomes') }} as outcomes
        on alerts.train_id = outcomes.train_id and alerts.as_of_date = outcomes.as_of_date
    where outcomes.is_standing
),

-- A train that has been silent for longer has more likely left the fleet.
silent as (
    select
        overdue.train_id,
        max(overdue.silent_days) as silent_days
    from {{ ref('fct_overdue_downloads') }} as overdue
    inner join {{ ref('stg_settings') }} as settings on overdue.silent_days <= settings.review_days
    group by overdue.train_id
)

select
    {{ action(
        1, 2, 'equipment.fct_fault_alerts', "concat('Pull in, and check for ', fault_type)",
        [percent('probability'), "' risk of a fault, as of '", 'as_of_date', "'. '", 'reasons'],
        'probability', vehicle_id='train_id'
    ) }}
from standing
union all
select
    {{ action(
        2, 3, 'track.fct_vehicle_rides', "concat('Inspect the running gear and the ', axis, ' sensor')",
        ["'It vibrates '", percent('(ride_ratio - 1)'), "' more than others on the same track, over '", 'passes',
            "' passes.'"],
        'ride_ratio', vehicle_id='vehicle_id'
    ) }}
from {{ ref('fct_vehicle_rides') }}
where is_rougher
union all
select
    {{ action(
        2, 6, 'equipment.fct_overdue_downloads', "'Download the recorder'",
        ["'A cab has sent nothing for '", 'silent_days', "' days.'"], 'silent_days', vehicle_id='train_id'
    ) }}
from silent
