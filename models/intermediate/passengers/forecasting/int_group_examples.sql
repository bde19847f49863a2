{{ config(materialized='view') }}

-- A view, so that these wide rows are only ever put together a sample or a batch at a time.
select
    {{ draw('people.unit, people.cut_off_date, own.origin_city, own.destination_city') }} as example_id,
    people.*,
    {% for column in [
        'origin_city', 'destination_city', 'distance_km', 'segment_hidden_share', 'days_since_segment',
        'loyalty_index', 'current_group', 'last_period_group', 'origin_share', 'destination_share',
        'near_hidden_share', 'far_hidden_share', 'rail_trips', 'hidden_trips'
    ] %}
        own.{{ column }},
    {% endfor %}
    {% for scope in ['recent', 'faded', 'band', 'back', 'faded_back', 'near', 'far'] %}
        own.{{ scope ~ '_rail_trips' }},
        own.{{ scope ~ '_hidden_trips' }},
    {% endfor %}
    own.label
from {{ ref('int_segment_examples') }} as own
inner join {{ ref('int_profile_examples') }} as people on {{ same('own', 'people') }}
where people.task = 'group'
