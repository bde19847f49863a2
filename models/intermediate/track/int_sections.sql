{{ config(materialized='view') }}

select
    marks.*,
    directions.direction
from {{ ref('line_marks') }} as marks
cross join (
    select 'up' as direction
    union all
    select 'down' as direction
) as directions
