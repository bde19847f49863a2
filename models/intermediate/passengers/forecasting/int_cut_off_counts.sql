with links as (
    select
        timed.*,
        greatest({{ days_between('cast(timed.earliest_at as date)', 'timed.cut_off_date') }}, 0) as age_days,
        settings.group_horizon_days
    from {{ with_local_times(ref('int_cut_off_links'), ['earliest_at_utc']) }} as timed
    cross join {{ ref('stg_settings') }} as settings
),

counts as (
    select
        cut_off_date,
        is_outcome,
        passenger_key,
        origin_city,
        destination_city,
        count(case when not is_hidden then 1 end) as rail_trips,
        count(case when is_hidden then 1 end) as hidden_trips,
        count(case when not is_hidden and age_days < group_horizon_days then 1 end) as recent_rail_trips,
        count(case when is_hidden and age_days < group_horizon_days then 1 end) as recent_hidden_trips,
        coalesce({{ faded_count('(case when not is_hidden then age_days end)', 180) }}, 0) as faded_rail_trips,
        coalesce({{ faded_count('(case when is_hidden then age_days end)', 180) }}, 0) as faded_hidden_trips,
        min(age_days) as days_since_segment
    from links
    group by cut_off_date, is_outcome, passenger_key, origin_city, destination_city
),

banded as (
    select
        counts.*,
        segments.distance_km,
        segments.band_number
    from counts
    left join {{ ref('int_segments') }} as segments
        on counts.origin_city = segments.origin_city and counts.destination_city = segments.destination_city
),

{% set chain = 'cut_off_date, is_outcome, passenger_key' -%}
indexed as (
    select
        banded.*,
        cast(sum(banded.rail_trips) over (partition by {{ chain }}, banded.band_number) as bigint) as band_rail_trips,
        cast(
            sum(banded.hidden_trips) over (partition by {{ chain }}, banded.band_number) as bigint
        ) as band_hidden_trips,
        {{ index_from_counts('rail_trips', 'hidden_trips', chain) }} as loyalty_index,
        {{ index_from_counts('recent_rail_trips', 'recent_hidden_trips', chain) }} as recent_index
    from banded
    cross join {{ ref('stg_settings') }} as settings
)

select
    indexed.*,
    {{ group_number('indexed.loyalty_index') }} as current_group,
    -- A segment that the last period did not have keeps the group of the whole history.
    {{ group_number('coalesce(indexed.recent_index, indexed.loyalty_index)') }} as last_period_group
from indexed
cross join {{ ref('stg_settings') }} as settings
