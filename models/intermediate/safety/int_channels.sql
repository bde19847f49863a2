{% set listed = channels() %}
{% set is_measured = 'coalesce(' ~ safety_measures() | join(', ') ~ ') is not null' %}

with shares as (
    select
        {% for channel in listed %}
            {% for kind, rows in {'measured': is_measured, 'service': 'not ' ~ is_measured}.items() %}
                {{ ratio(
                    'count(' ~ channel.column ~ ') filter (where ' ~ rows ~ ')', 'count(*) filter (where ' ~ rows ~ ')'
                ) }} as {{ kind }}_{{ channel.key }},
            {% endfor %}
        {% endfor %}
        count(*) as samples
    from {{ ref('int_responses') }}
)

select
    channels.signal_key,
    channels.channel,
    {% for kind in ['measured', 'service'] %}
        cast(case channels.signal_key
            {% for channel in listed %}
                when '{{ channel.key }}' then shares.{{ kind }}_{{ channel.key }}
            {% endfor %}
            when '' then null
        end as double) as {{ kind }}_share{{ ',' if not loop.last }}
    {% endfor %}
from {{ ref('stg_channels') }} as channels
cross join shares
