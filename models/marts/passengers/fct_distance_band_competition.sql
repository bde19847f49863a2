with bands as (
    select
        band_number,
        count(*) as segments,
        cast(sum(rail_trips) as bigint) as rail_trips,
        cast(sum(hidden_trips) as bigint) as hidden_trips,
        cast(sum(cast(hidden_trips * fare as decimal(38, 4))) as decimal(38, 4)) as revenue_at_stake
    from {{ ref('int_segments') }}
    where band_number is not null
    group by band_number
)

select
    case
        when bands.band_number = 0 then 0
        else settings.first_band_km + (bands.band_number - 1) * settings.band_width_km
    end as from_km,
    settings.first_band_km + bands.band_number * settings.band_width_km as to_km,
    bands.segments,
    bands.rail_trips,
    bands.hidden_trips,
    {{ competition_columns('bands.rail_trips', 'bands.hidden_trips') }},
    bands.revenue_at_stake
from bands
cross join {{ ref('stg_settings') }} as settings
