select
    passenger_key,
    gender,
    birth_year,
    home_city,
    has_marketing_consent
from {{ latest_rows(source('landing', 'passengers'), 'passenger_key') }} as passengers
