{{ incremental_by('int_run_histories') }}

{% set longest_step_m = 25 %}

with runs as {{ not_yet_built(ref('int_run_histories')) }},

spans as (
    select
        runs.history_hash,
        surveyed.run_id,
        surveyed.surveyed_on,
        surveyed.chainage_m as from_m,
        {% for name in geometry_measures() %}
            surveyed.{{ name }},
            (lead(surveyed.{{ name }}) over along) - surveyed.{{ name }} as rise_{{ name }},
        {% endfor %}
        lead(surveyed.chainage_m) over along as to_m,
        (lead(surveyed.chainage_m) over along) - surveyed.chainage_m as length_m
    from {{ ref('int_run_geometry') }} as surveyed
    inner join runs on surveyed.run_id = runs.run_id
    window along as (partition by surveyed.run_id order by surveyed.chainage_m)
),

-- Joining on the whole metre finds a sample's span whatever the two steps are.
metres as (
    select
        *,
        {{ each_number(
            'cast(floor(from_m) as bigint)',
            'cast(floor(from_m + case when length_m <= ' ~ longest_step_m ~ ' then length_m else 0 end) as bigint)'
        ) }} as metre
    from spans
)

select
    metres.history_hash,
    metres.run_id,
    responses.chainage_m,
    {% for name in geometry_measures() %}
        metres.{{ name }} + case
            when responses.chainage_m = metres.from_m then 0
            else metres.rise_{{ name }} * (responses.chainage_m - metres.from_m) / metres.length_m
        end as {{ name }},
    {% endfor %}
    metres.surveyed_on
from {{ ref('int_responses') }} as responses
inner join metres on responses.run_id = metres.run_id and cast(floor(responses.chainage_m) as bigint) = metres.metre
where responses.chainage_m = metres.from_m
    or (
        metres.length_m <= {{ longest_step_m }}
        and responses.chainage_m > metres.from_m and responses.chainage_m < metres.to_m
    )
