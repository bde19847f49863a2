{{ config(materialized='view') }}

select * from {{ ref('int_judged_passages') }}
where reason is null
