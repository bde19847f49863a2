{{ incremental_by('int_pass_samples') }}

{% set axes = ['x', 'y', 'z'] %}
{% set slice_microseconds = 10000 %}

with passes as {{ not_yet_built(ref('int_pass_samples')) }},

files as (
    select
        files.file_number,
        files.pass_id,
        passes.history_hash,
        passes.sample_files
    from {{ ref('int_pass_files') }} as files
    inner join passes on files.pass_id = passes.pass_id
    where not files.has_fixes
),

-- The one pass over every sample. All later work, however often it is redone, needs only these sums.
by_file as (
    select
        files.history_hash,
        files.sample_files,
        samples.sensor_id,
        samples.file_number,
        {{ whole_division(microseconds('samples.recorded_at_utc'), slice_microseconds) }} as slice,
        {% for axis in axes %}
            count(samples.{{ axis }}_mps2) as count_{{ axis }},
            sum(samples.{{ axis }}_mps2) as sum_{{ axis }},
            sum(samples.{{ axis }}_mps2 * samples.{{ axis }}_mps2) as squares_{{ axis }},
        {% endfor %}
        avg({{ microseconds('samples.recorded_at_utc') }} % 1000000) as microsecond
    from {{ ref('stg_accelerations') }} as samples
    inner join files on samples.file_number = files.file_number and samples.pass_id = files.pass_id
    group by files.history_hash, files.sample_files, samples.sensor_id, samples.file_number, slice
),

-- Files may overlap, or hold one axis each.
slices as (
    select
        history_hash,
        sensor_id,
        {{ whole_division('slice', 1000000 // slice_microseconds) }} as second,
        {% for axis in axes %}
            {% for part in ['count', 'sum', 'squares'] %}
                max_by({{ part }}_{{ axis }}, file_number) filter (where count_{{ axis }} > 0) as {{ part }}_{{ axis }},
            {% endfor %}
        {% endfor %}
        max_by(microsecond, file_number) as microsecond
    from by_file
    where sample_files > 1
    group by history_hash, sensor_id, slice

    union all

    select
        history_hash,
        sensor_id,
        {{ whole_division('slice', 1000000 // slice_microseconds) }} as second,
        {% for axis in axes %}
            nullif(count_{{ axis }}, 0) as count_{{ axis }},
            sum_{{ axis }},
            squares_{{ axis }},
        {% endfor %}
        microsecond
    from by_file
    where sample_files = 1
),

seconds as (
    select
        history_hash,
        sensor_id,
        second,
        {% for axis in axes %}
            sum(sum_{{ axis }}) / sum(count_{{ axis }}) as mean_{{ axis }},
        {% endfor %}
        count(*) as slices
    from slices
    group by history_hash, sensor_id, second
),

-- Gravity and drift are the mean of about four seconds, which leaves a body's bounce of 1 Hz whole.
baselines as (
    select
        history_hash,
        sensor_id,
        second,
        {% for axis in axes %}
            (avg(mean_{{ axis }}) over wide + avg(mean_{{ axis }}) over narrow) / 2 as baseline_{{ axis }},
            coalesce((last_value(mean_{{ axis }}) over wide) - first_value(mean_{{ axis }}) over wide, 0)
            / 4 as slope_{{ axis }},
        {% endfor %}
        mean_x,
        max(slices) over narrow as slices
    from seconds
    window
        wide as (partition by history_hash, sensor_id order by second range between 2 preceding and 2 following),
        narrow as (partition by history_hash, sensor_id order by second range between 1 preceding and 1 following)
)

select
    slices.history_hash,
    slices.sensor_id,
    slices.second,
    cast(slices.microsecond / 1e6 as float) as fraction,
    cast(1 / baselines.slices as float) as duration,
    {% for axis in axes %}
        {% set base -%}
            (baselines.baseline_{{ axis }} + baselines.slope_{{ axis }} * (slices.microsecond / 1e6 - 0.5))
        {%- endset %}
        cast(abs(
            (slices.squares_{{ axis }} - 2 * {{ base }} * slices.sum_{{ axis }}) / slices.count_{{ axis }}
            + {{ base }} * {{ base }}
        ) as float) as energy_{{ axis }},
    {% endfor %}
    cast(baselines.mean_x as float) as pull
from slices
inner join baselines
    on slices.history_hash = baselines.history_hash and slices.sensor_id = baselines.sensor_id
        and slices.second = baselines.second
