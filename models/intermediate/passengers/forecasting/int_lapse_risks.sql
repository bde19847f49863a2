{{ config(materialized='view') }}

{% set recency = ["'Days since the last trip: '", 'facts.days_since_travel', "'.'"] %}

select
    scores.passenger_key,
    facts.unit,
    facts.cut_off_date as as_of_date,
    scores.probability_lapse as lapse_probability,
    -- What they would spend in the horizon at last year's rate. A newcomer's rate is over at least one horizon.
    facts.fare_last_year * settings.lapse_horizon_days
    / least(365, greatest(facts.tenure_days + 1, settings.lapse_horizon_days)) as usual_spend,
    {{ reasons('scores', {
        'recency': recency,
        'frequency': ["'Days with a trip: '", 'facts.travel_days_90', "' of the last 90.'"],
        'rhythm': [
            "coalesce('Their usual break between trips is '",
            'cast(round(facts.typical_gap_days) as integer)', "' days.', 'They have travelled on one day only.')"
        ],
        'tenure': [
            "'Days with a trip: '", 'facts.travel_days', "' of the '", '(facts.tenure_days + 1)', "' since their first.'"
        ]
    }, otherwise=recency) }} as reasons,
    scores.model_id
from {{ ref('lapse_scores') }} as scores
inner join {{ ref('int_lapse_examples') }} as facts on scores.passenger_key = facts.passenger_key
cross join {{ ref('stg_settings') }} as settings
where facts.role = 'scoring'
