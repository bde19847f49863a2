with samples as (
    select
        run_id,
        cast(floor(chainage_m / 2000) as bigint) as piece
    from {{ ref('int_responses') }}
    where coalesce({{ safety_measures() | join(', ') }}) is not null
)

select
    samples.run_id,
    samples.piece,
    count(*) as samples,
    {{ draw('samples.run_id, samples.piece, settings.seed') }} as draw
from samples
cross join {{ ref('stg_settings') }} as settings
group by samples.run_id, samples.piece, settings.seed
