select
    own.*,
    {% for trips in ['rail_trips', 'hidden_trips'] %}
        coalesce(back.{{ trips }}, 0) as back_{{ trips }},
        coalesce(back.faded_{{ trips }}, 0) as faded_back_{{ trips }},
        coalesce(circle.near_{{ trips }}, 0) as near_{{ trips }},
        coalesce(circle.far_{{ trips }}, 0) as far_{{ trips }},
    {% endfor %}
    {{ hidden_share('circle.near_rail_trips', 'circle.near_hidden_trips') }} as near_hidden_share,
    {{ hidden_share('circle.far_rail_trips', 'circle.far_hidden_trips') }} as far_hidden_share,
    outcome.current_group as label
from {{ ref('int_segment_context') }} as own
left join {{ ref('int_cut_off_segments') }} as back
    on {{ same('own', 'back') }} and own.origin_city = back.destination_city and own.destination_city = back.origin_city
left join {{ ref('int_circle_trips') }} as circle on {{ same('own', 'circle', on_segment=true) }}
left join {{ ref('int_cut_off_counts') }} as outcome
    on {{ same('own', 'outcome', on_segment=true) }} and outcome.is_outcome
where own.is_today or outcome.is_outcome
