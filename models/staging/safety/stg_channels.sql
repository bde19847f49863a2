select
    signal_key,
    signal as channel
from {{ source('landing', 'vehicle_responses_signals') }}
