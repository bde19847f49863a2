{# The landed rows of some rows of int_train_days. Joining on the file first lets the engine skip all other files. #}
{% macro rows_of(days) -%}
    (
        select days.history_hash, cast(timed.recorded_at as date) as recorded_date, timed.*
        from {{ with_local_times(rows_of_files(files_of(days)), ['recorded_at_utc']) }} as timed
        inner join {{ days }} as days
            on timed.train_id = days.train_id and cast(timed.recorded_at as date) = days.recorded_date
    )
{%- endmacro %}


{% macro files_of(days) -%}
    (
        select files.file_number
        from {{ ref('int_file_days') }} as files
        semi join {{ days }} as days on files.train_id = days.train_id and files.recorded_date = days.recorded_date
    )
{%- endmacro %}


{% macro rows_of_files(files) -%}
    (
        select logs.*
        from {{ ref('stg_equipment_logs') }} as logs
        semi join {{ files }} as files on logs.file_number = files.file_number
    )
{%- endmacro %}


{# One of those rows for each train, cab, channel and instant. #}
{% macro records_of(days) -%}
    (
        select logs.*
        from {{ rows_of(days) }} as logs
        anti join {{ ref('int_repeats') }} as repeats
            on logs.file_number = repeats.file_number and logs.row_number = repeats.row_number
    )
{%- endmacro %}


{# Picks about `size` of a day's `count` instants, or all of them, whatever files they are in. #}
{% macro is_sampled(time, count, size) -%}
    ({{ draw(time) }} % cast(ceil({{ count }} / {{ size }}e0) as bigint) = 0)
{%- endmacro %}


{# The records up to the as-of day, with each signal checked and filled, as signal_<key>. #}
{% macro cleaned_records() -%}
    (
        select
            {% for signal in signals() %}
            cast(case
                when {{ signal.is_valid }} then {{ signal.raw if signal.is_coded else signal.number }}
                {% if signal.default_value %}when {{ signal.is_filled }} then fills.bad_{{ signal.signal_key }}{% endif %}
                when {{ signal.number }} is not null then fills.gap_{{ signal.signal_key }}
            end as {{ 'string' if signal.is_coded else 'bigint' if signal.is_whole else 'double' }}) as signal_{{ signal.signal_key }},
            {% endfor %}
            records.history_hash,
            records.file_number,
            records.row_number,
            records.train_id,
            records.cab,
            records.channel,
            records.recorded_date,
            records.recorded_at,
            records.recorded_at_utc,
            records.fault_type
        from {{ records_of(ref('int_counted_days')) }} as records
        left join {{ ref('int_fills') }} as fills on records.history_hash = fills.history_hash and records.cab = fills.cab
    )
{%- endmacro %}


{% macro fill_of(signal, condition) -%}
    cast(max(case when signal_key = {{ signal.key }} and {{ condition }} then filled_value end) as {{ 'string' if signal.is_coded else 'double' }})
{%- endmacro %}


{# Whether a fault in the days after `date` would have been seen. In a log of alarms alone, silence is health. #}
{% macro was_logged(trains, date, days) -%}
    ({{ days_between(date, trains ~ '.last_recorded_date') }} >= {{ days }} and ({{ trains }}.has_only_faults or exists (
        select 1 from {{ ref('int_counted_days') }} as logged_days
        where logged_days.train_id = {{ trains }}.train_id
            and logged_days.recorded_date between {{ add_days(date, 1) }} and {{ add_days(date, days) }}
    )))
{%- endmacro %}
