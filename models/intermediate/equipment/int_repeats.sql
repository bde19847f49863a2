{{ incremental_by('int_train_days') }}

with days as (
    select * from {{ not_yet_built(ref('int_day_counts')) }} as unbuilt
    where landed_rows > records
),

contents as (
    select
        history_hash,
        train_id,
        cab,
        channel,
        recorded_at_utc,
        recorded_date,
        fault_type,
        file_number,
        row_number,
        {% set cells = ['fault_type'] %}
        {% for signal in signals() %}
            {% do cells.append(signal.raw if signal.has_text else signal.number) %}
        {% endfor %}
        {{ hash_of(cells | join(', ')) }} as content
    from {{ rows_of('days') }} as logs
),

ranked as (
    select
        *,
        row_number() over instant as place,
        first_value(file_number) over instant as kept_file_number,
        first_value(content) over instant as kept_content
    from contents
    -- A later file corrects an earlier one. Within a file, a normal row must not hide a fault.
    window instant as (
        partition by history_hash, cab, channel, recorded_at_utc
        order by file_number desc, fault_type is null asc, row_number desc
    )
)

select
    file_number,
    row_number,
    recorded_date,
    kept_file_number,
    content != kept_content as is_displaced,
    history_hash
from ranked
where place > 1
