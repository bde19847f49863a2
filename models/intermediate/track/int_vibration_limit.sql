with worked as (
    select exp(median(effects.worst_before_z)) as limit_mps2
    from {{ ref('int_work_effects') }} as effects
    where not effects.is_lateral
    having count(effects.worst_before_z) >= 3
)

select
    coalesce(
        settings.vibration_limit_mps2,
        worked.limit_mps2,
        (select 2 * median(trends.last_rms) from {{ ref('int_section_trends') }} as trends)
    ) as limit_mps2,
    case
        when settings.vibration_limit_mps2 is not null then 'setting'
        when worked.limit_mps2 is not null then 'past_works'
        else 'twice_the_median'
    end as limit_source
from {{ ref('stg_settings') }} as settings
left join worked on true
