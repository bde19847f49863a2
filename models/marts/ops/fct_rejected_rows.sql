select
    files.feed,
    files.path,
    files.content_hash,
    rejected.part,
    rejected.line_number,
    rejected.column_name,
    rejected.reason
from {{ ref('stg_rejected_rows') }} as rejected
inner join {{ ref('stg_files') }} as files on rejected.file_number = files.file_number
