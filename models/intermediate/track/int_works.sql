with mentions as (
    select
        works.work_key,
        works.location,
        places.name,
        places.line_id,
        places.chainage_m
    from {{ ref('stg_track_works') }} as works
    inner join {{ ref('placed_points') }} as places
        on coalesce(works.line_id = places.line_id, true)
            and contains({{ as_words('works.location') }}, {{ as_words('places.name') }})
    where works.from_m is null
),

-- "Mill Road North" does not also mean "Mill Road".
named as (
    select * from mentions
    where not exists (
            select 1 from mentions as longer
            where longer.work_key = mentions.work_key and length(longer.name) > length(mentions.name)
                and contains({{ as_words('longer.name') }}, {{ as_words('mentions.name') }})
                and not contains(
                    replace({{ as_words('mentions.location') }}, {{ as_words('longer.name') }}, ' '),
                    {{ as_words('mentions.name') }}
                )
        )
),

spans as (
    select
        work_key,
        line_id,
        min(chainage_m) as from_m,
        max(chainage_m) as to_m,
        count(*) as places,
        max(count(*)) over (partition by work_key) as most_places
    from named
    group by work_key, line_id
),

placed as (
    select
        works.work_key,
        works.work_type,
        works.worked_on,
        works.direction,
        works.location,
        coalesce(spans.line_id, works.line_id, '') as line_id,
        coalesce(works.from_m, spans.from_m - case when spans.places = 1 then settings.place_reach_m else 0 end)
            as from_m,
        coalesce(works.to_m, spans.to_m + case when spans.places = 1 then settings.place_reach_m else 0 end) as to_m
    from {{ ref('stg_track_works') }} as works
    left join spans on works.work_key = spans.work_key and spans.places = spans.most_places
    cross join {{ ref('stg_settings') }} as settings
)

select
    placed.*,
    coalesce(placed.worked_on > period.as_of_date, true) as is_waiting,
    case
        when placed.from_m is null then 'its location names none of track_places'
        when not exists (
                select 1 from {{ ref('line_marks') }} as marks
                where marks.line_id = placed.line_id and marks.to_m >= placed.from_m and marks.from_m <= placed.to_m
            ) then 'it is on no centreline'
        when placed.to_m - placed.from_m > (
                select 2 * (max(marks.to_m) - min(marks.from_m)) from {{ ref('line_marks') }} as marks
                where marks.line_id = placed.line_id
            ) then 'it is far longer than its line'
    end as problem
from placed
cross join {{ ref('int_track_period') }} as period
