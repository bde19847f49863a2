{% set is_measured = 'coalesce(' ~ safety_measures() | join(', ') ~ ') is not null' %}
{% set listed = channels() %}

with counts as (
    select
        {{ is_measured }} as is_measured,
        {% for channel in listed %}
            count({{ channel.column }}) as with_{{ channel.key }},
        {% endfor %}
        count(*) as samples
    from {{ ref('int_responses') }}
    group by {{ is_measured }}
),

shares as (
    select
        channels.signal_key,
        channels.channel,
        counts.is_measured,
        cast(
            case
            {% for channel in listed %}
                when channels.signal_key = '{{ channel.key }}' then counts.with_{{ channel.key }}
            {% endfor %}
                when channels.signal_key is null then 0
            end as double
        ) / counts.samples as share
    from {{ ref('stg_channels') }} as channels
    left join counts on true
)

select
    signal_key,
    channel,
    max(share) filter (where is_measured) as measured_share,
    max(share) filter (where not is_measured) as service_share
from shares
group by signal_key, channel
