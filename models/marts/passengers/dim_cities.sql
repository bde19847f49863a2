select
    city,
    latitude,
    longitude
from {{ ref('int_cities') }}
