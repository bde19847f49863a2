{{ incremental_by('int_train_days') }}

{% set measured = signals() | selectattr('has_values') | list %}

with days as (
    select unbuilt.* from {{ not_yet_built(ref('int_day_counts')) }} as unbuilt
    inner join {{ ref('stg_settings') }} as settings on settings.fault_forecasts
),

-- Filled values would erase the very symptoms that warn of a fault, so these are the raw ones.
readings as (
    select
        history_hash,
        {% for signal in measured %}
            case when {{ signal.is_valid }} and not isnan({{ signal.number }}) then {{ signal.number }} end
                as value_{{ signal.signal_key }},
            {{ signal.is_valid }} as is_valid_{{ signal.signal_key }},
        {% endfor %}
        cab
    from {{ records_of('days') }} as records
    where fault_type is null
),

wide as (
    select
        history_hash,
        {% for key in measured | map(attribute='signal_key') %}
            count(is_valid_{{ key }}) as records_{{ key }},
            count_if(is_valid_{{ key }}) as readings_{{ key }},
            avg(value_{{ key }}) as mean_{{ key }},
            stddev_pop(value_{{ key }}) as spread_{{ key }},
            min(value_{{ key }}) as lowest_{{ key }},
            max(value_{{ key }}) as highest_{{ key }},
        {% endfor %}
        cab
    from readings
    group by history_hash, cab
),

-- Single precision hides the order in which the sums were taken.
long as (
    select
        history_hash,
        cab,
        {{ each_signal(measured, {
            'records': ('integer', 'records_{signal_key}'),
            'readings': ('integer', 'readings_{signal_key}'),
            'mean': ('float', 'round(mean_{signal_key}, 10)'),
            'spread': ('float', 'round(spread_{signal_key}, 10)'),
            'lowest': ('float', 'lowest_{signal_key}'),
            'highest': ('float', 'highest_{signal_key}')
        }) }}
    from wide
)

select
    days.train_id,
    days.recorded_date,
    long.*
from long
inner join days on long.history_hash = days.history_hash
where long.records > 0
