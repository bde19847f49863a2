with ranges as (
    select
        signal,
        lowest,
        highest,
        codes,
        default_value,
        0 as file_number,
        0 as row_number
    from {{ ref('default_signal_ranges') }}

    union all

    select
        signal,
        lowest,
        highest,
        codes,
        default_value,
        file_number,
        row_number
    from {{ source('landing', 'signal_ranges') }}
)

select
    {{ signal_spelling('signal') }} as spelling,
    signal,
    lowest,
    highest,
    codes,
    default_value,
    file_number > 0 as is_users
from {{ latest_rows('ranges', signal_spelling('signal')) }} as latest
