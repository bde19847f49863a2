-- What is the geometry like under the latest alerts?
-- depends_on: {{ ref('fct_run_samples') }}
-- depends_on: {{ ref('fct_safety_alerts') }}
with latest as (
    select *
    from safety.fct_safety_alerts
    where not is_out_of_range
    order by run_on desc nulls last, peak / limit_value desc
    limit 20
)

select
    latest.run_id,
    latest.line_id,
    latest.from_m,
    latest.measure,
    latest.peak,
    max(abs(samples.level_mm)) as level_mm,
    max(abs(samples.alignment_mm)) as alignment_mm,
    max(samples.cross_level_mm) - min(samples.cross_level_mm) as cross_level_range_mm,
    max(abs(samples.curvature_per_km)) as curvature_per_km
from latest
inner join safety.fct_run_samples as samples
    on latest.run_id = samples.run_id and samples.chainage_m between latest.from_m - 10 and latest.to_m + 10
group by latest.run_id, latest.line_id, latest.from_m, latest.measure, latest.peak
order by latest.line_id, latest.from_m
