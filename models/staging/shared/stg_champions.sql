select distinct
    task,
    cut_off_date
from {{ source('landing', 'champions') }}
