with totals as (
    select
        run_key,
        count(notch) > 0 as has_notch,
        count(signal_aspect) > 0 as has_signals,
        max_by(tonnage_t, case when share <= 0.5 then event_number else -event_number end) as tonnage_t,
        max_by(driver_key, case when share <= 0.5 then event_number else -event_number end) as driver_key,
        max(speed_mps) as top_speed_mps,
        coalesce(median(brake_pipe_kpa) filter (where notch > 0), median(brake_pipe_kpa)) as released_kpa,
        count(*) filter (
            where speed_mps < {{ standing_mps() }} and next_speed_mps >= {{ standing_mps() }}
            and share between 0.02 and 0.98
        ) as stops,
        sum(case when speed_mps < {{ standing_mps() }} and second > started_second
                then case when next_speed_mps < {{ standing_mps() }} then next_second else moves_second end - second
            else 0
        end) as standing_seconds,
        max(least(next_share, 1) - greatest(share, 0)) filter (where next_second - moves_second > 60 and not is_steady)
            as longest_gap,
        sum(greatest(share - next_share, 0)) as way_back,
        sum((speed_mps + next_speed_mps) / 2 * (next_second - moves_second))
        / nullif(sum(abs(next_chainage_m - chainage_m)), 0) as speed_over_odometer,
        count(*) > count(next_second) as leaves_line
    from {{ ref('int_passage_spans') }}
    group by run_key
)

select
    passages.*,
    {{ from_microseconds('cast(round(1000 * passages.started_second) * 1000 as bigint)') }} as started_at_utc,
    {{ from_microseconds('cast(round(1000 * passages.ended_second) * 1000 as bigint)') }} as ended_at_utc,
    round(passages.ended_second - passages.started_second, 3) as running_seconds,
    totals.has_notch,
    totals.has_signals,
    totals.tonnage_t,
    totals.driver_key,
    totals.top_speed_mps,
    totals.released_kpa,
    totals.stops,
    {{ steady('totals.standing_seconds') }} as standing_seconds,
    case
        when sections.length_m / (passages.ended_second - passages.started_second)
            > least(settings.top_speed_mps, 1.5 * sections.speed_limit_mps) then 'faster than a train can be here'
        when passages.ended_second - passages.started_second > 3600 * settings.longest_run_hours then 'it took too long'
        when totals.leaves_line then 'it left the line'
        when totals.longest_gap > 0.5 then 'over half of it is not recorded'
        when totals.way_back > 0.25 then 'its chainage goes back'
        when totals.speed_over_odometer not between 0.6 and 1.5 then 'its speed disagrees with its chainage and time'
    end as reason
from {{ ref('int_passages') }} as passages
inner join totals on passages.run_key = totals.run_key
inner join {{ ref('int_line_sections') }} as sections on passages.section_id = sections.section_id
cross join {{ ref('stg_settings') }} as settings
