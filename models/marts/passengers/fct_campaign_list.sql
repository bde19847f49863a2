with consenting as (
    select
        risks.*,
        row_number() over (
            order by
                risks.lapse_probability * risks.usual_spend desc nulls last,
                risks.lapse_probability desc,
                risks.unit asc
        ) as priority
    from {{ ref('int_lapse_risks') }} as risks
    inner join {{ ref('stg_passengers') }} as customers on risks.passenger_key = customers.passenger_key
    where customers.has_marketing_consent
)

select
    {{ key_text('consenting.passenger_key') }} as passenger_key,
    consenting.priority,
    consenting.as_of_date,
    consenting.lapse_probability,
    cast(consenting.lapse_probability * consenting.usual_spend as decimal(38, 4)) as value_at_risk,
    -- MD5 is the same in every engine and release, so a person stays in the control group from build to build.
    md5(concat(settings.seed, ':', consenting.passenger_key))
    < lower(lpad(hex(cast(floor(settings.hold_out_share * 65536) as integer)), 4, '0')) as is_hold_out,
    consenting.reasons,
    consenting.model_id
from consenting
cross join {{ ref('stg_settings') }} as settings
where consenting.priority <= settings.campaign_size
