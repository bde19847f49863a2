-- Which drivers would gain the most from coaching, and on what?
-- depends_on: {{ ref('fct_coaching') }}
-- depends_on: {{ ref('fct_section_runs') }}
with runs as (
    select
        driver_key,
        count(*) as runs
    from driving.fct_section_runs
    where mode_id is not null
    group by driver_key
    having count(*) >= 10
)

select
    runs.driver_key,
    coaching.difference,
    runs.runs,
    sum(coaching.extra_kwh_a_kt) / runs.runs as extra_kwh_a_kt_a_run
from driving.fct_coaching as coaching
inner join runs on coaching.driver_key = runs.driver_key
where coaching.is_explained_by_signal is not true
group by runs.driver_key, coaching.difference, runs.runs
order by extra_kwh_a_kt_a_run desc nulls last
limit 20
