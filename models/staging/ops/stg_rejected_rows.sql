select
    file_number,
    coalesce(part, '') as part,
    line_number,
    column_name,
    reason
from {{ source('landing', 'rejected_rows') }}
