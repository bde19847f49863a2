select
    line_id,
    latitude,
    longitude,
    chainage_m,
    row_number() over (partition by line_id order by point_number, row_number) as place
from (
    select
        *,
        max(file_number) over (partition by line_id) as last_file_number
    from {{ source('landing', 'track_centrelines') }}
) as versions
where file_number = last_file_number
