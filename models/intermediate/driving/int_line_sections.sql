with neighbours as (
    select
        line_id,
        chainage_m as low_m,
        lead(chainage_m) over (partition by line_id order by chainage_m) as high_m
    from {{ ref('int_stopping_places') }}
),

found as (
    select
        line_id,
        {{ stacked({'from_m': ['low_m', 'high_m'], 'to_m': ['high_m', 'low_m']}) }}
    from neighbours
    where high_m is not null
),

sections as (
    select
        *,
        true as is_given
    from {{ ref('stg_line_sections') }}
    where from_m != to_m
    union all
    select
        concat(
            line_id, ' ', {{ kilometres('round(from_m / 100) * 100') }}, '-',
            {{ kilometres('round(to_m / 100) * 100') }}
        ) as section_id,
        line_id,
        from_m,
        to_m,
        null as speed_limit_mps,
        null as scheduled_seconds,
        false as is_given
    from found
)

select
    sections.*,
    abs(sections.to_m - sections.from_m) as length_m,
    sign(sections.to_m - sections.from_m) as heading,
    least(
        settings.stop_tolerance_m + abs(sections.to_m - sections.from_m) / 100, abs(sections.to_m - sections.from_m) / 4
    ) as tolerance_m
from sections
cross join {{ ref('stg_settings') }} as settings
