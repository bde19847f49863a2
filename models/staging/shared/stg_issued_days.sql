select
    task,
    cut_off_date
from {{ source('landing', 'issued_days') }}
