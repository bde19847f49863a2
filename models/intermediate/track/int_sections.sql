{{ config(materialized='view') }}

select
    *,
    {{ stacked({'direction': ["'up'", "'down'"]}) }}
from {{ ref('line_marks') }}
