{% set own_trips = [
    "'On this segment they went by rail on '", 'facts.rail_trips', "' of '",
    '(facts.rail_trips + facts.hidden_trips)', "' trips.'"
] %}

select
    {{ key_text('scores.passenger_key') }} as passenger_key,
    scores.origin_city,
    scores.destination_city,
    facts.cut_off_date as as_of_date,
    case facts.current_group when 0 then 'low' when 1 then 'moderate' when 2 then 'high' else 'very_high' end
        as current_group,
    scores.choice as predicted_group,
    scores.probability_low,
    scores.probability_moderate,
    scores.probability_high,
    scores.probability_very_high,
    {{ reasons('scores', {
        'own_trips': own_trips,
        'elsewhere': [
            "'Overall they went by rail on '", 'facts.all_rail_trips', "' of '",
            '(facts.all_rail_trips + facts.all_hidden_trips)', "' trips.'"
        ],
        'segment': [
            "'Other means take '", 'cast(round(100 * facts.segment_hidden_share) as integer)',
            "'% of all travel on this segment.'"
        ],
        'circle': [
            "'People linked to them made '", '(facts.near_rail_trips + facts.far_rail_trips)',
            "' rail and '", '(facts.near_hidden_trips + facts.far_hidden_trips)', "' other trips here.'"
        ]
    }, otherwise=own_trips) }} as reasons,
    scores.model_id
from {{ ref('group_scores') }} as scores
inner join {{ ref('int_group_examples') }} as facts
    on scores.passenger_key = facts.passenger_key
        and scores.origin_city = facts.origin_city
        and scores.destination_city = facts.destination_city
where facts.role = 'scoring'
