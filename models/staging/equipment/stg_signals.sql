select
    signal_key,
    signal,
    position,
    first_file_number,
    cells,
    is_coded,
    has_text,
    has_fractions
from {{ source('landing', 'equipment_logs_signals') }}
