with typed as (
    {% for kind, stem in [('tamping', 'tamp'), ('surfacing', 'surfac')] %}
        select
            '{{ kind }}' as kind,
            *
        from {{ source('landing', 'track_works') }}
        where lower(work_type) like '%{{ stem }}%'
        union all
    {% endfor %}
    select
        lower(work_type) as kind,
        *
    from {{ source('landing', 'track_works') }}
    where lower(work_type) not like '%tamp%' and lower(work_type) not like '%surfac%'
)

select distinct
    {{ draw('line_id, least(from_m, to_m), greatest(from_m, to_m), kind, worked_on, direction, location') }}
        as work_key,
    line_id,
    case when from_m + to_m is not null then least(from_m, to_m) end as from_m,
    case when from_m + to_m is not null then greatest(from_m, to_m) end as to_m,
    kind as work_type,
    worked_on,
    direction,
    location
from typed
