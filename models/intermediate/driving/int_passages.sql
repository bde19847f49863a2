{% set together_seconds = 120 %}

with ordered as (
    select
        *,
        case
            when is_entry and not coalesce(lag(is_entry) over in_order, false) then 1 else 0
        end as is_new
    from {{ ref('int_section_marks') }}
    window in_order as (partition by vehicle_id, section_id order by second, event_number, is_entry)
),

numbered as (
    select
        *,
        sum(is_new) over (partition by vehicle_id, section_id order by second, event_number, is_entry) as passage
    from ordered
),

-- A passage lies between its last entry and its first exit. A stop just then wins over the crossing, since the
-- odometer and not the train is what is off.
spaced as (
    select
        *,
        case
            when is_entry then (max(second) over alike) - second else second - min(second) over alike
        end as seconds_away
    from numbered
    window alike as (partition by vehicle_id, section_id, passage, is_entry)
),

chosen as (
    select *
    from (
        select
            *,
            row_number() over (
                partition by vehicle_id, section_id, passage, is_entry
                order by stands desc, floor(off_m / 25) asc, seconds_away asc
            ) as place
        from spaced
        where seconds_away <= {{ together_seconds }}
    ) as ranked
    where place = 1
)

select
    {{ draw('entries.vehicle_id, entries.section_id, entries.second') }} as run_key,
    entries.vehicle_id,
    entries.section_id,
    entries.event_number as first_event,
    exits.event_number as last_event,
    entries.second as started_second,
    exits.second as ended_second,
    entries.chainage_m as entry_m,
    exits.chainage_m as exit_m,
    entries.stands as starts_from_stop,
    exits.stands as ends_at_stop
from chosen as entries
inner join chosen as exits
    on entries.vehicle_id = exits.vehicle_id and entries.section_id = exits.section_id
        and entries.passage = exits.passage
where entries.is_entry and not exits.is_entry and exits.second > entries.second
