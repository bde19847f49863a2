{{ config(materialized='view') }}

select * from {{ ref('int_cut_off_counts') }}
where not is_outcome
