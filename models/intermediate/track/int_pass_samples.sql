{{ config(materialized='view') }}

select
    pass_id,
    sample_files,
    samples_hash as history_hash
from {{ ref('int_passes') }}
where samples > 0
