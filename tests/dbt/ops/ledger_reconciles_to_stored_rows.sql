with rejected as (
    select
        file_number,
        count(*) as row_count
    from {{ ref('stg_rejected_rows') }}
    group by file_number
)

select files.*
from {{ ref('fct_files') }} as files
left join {{ source('landing', 'row_counts') }} as loaded on files.file_number = loaded.file_number
left join rejected on files.file_number = rejected.file_number
where files.rows_loaded != coalesce(loaded.row_count, 0) or files.rows_rejected != coalesce(rejected.row_count, 0)
