select
    {{ key_text('passenger_key') }} as passenger_key,
    rail_trips,
    hidden_trips,
    {{ loyalty_columns('rail_trips', 'hidden_trips', 'rail_loyalty') }}
from {{ ref('int_passenger_totals') }}
