{{ config(materialized='view') }}

select
    pass_id,
    fixes,
    matching_hash as history_hash
from {{ ref('int_passes') }}
where fixes > 0
