with conditions as (
    select
        line_id,
        direction,
        cell,
        {{ worst_of('status', ['over_limit', 'worsening', 'unknown', 'too_few_readings', 'steady']) }} as track_status,
        max(vertical_mps2) as vertical_mps2,
        max(vertical_mps2 / limit_mps2) as vibration_share_of_limit,
        min(crossing_date) as crossing_date
    from {{ over_cells(ref('fct_section_outlook')) }} as sections
    group by line_id, direction, cell
),

needs as (
    select
        *,
        row_number() over (partition by line_id, direction, cell order by probability desc, work_type asc) as place
    from {{ over_cells(ref('fct_maintenance_needs')) }} as sections
    where probability is not null
),

planned as (
    select distinct
        line_id,
        direction,
        cell
    from {{ over_cells(ref('fct_work_plan')) }} as sites
)

select
    conditions.*,
    needs.work_type as due_work_type,
    needs.probability as due_work_probability,
    planned.cell is not null as is_work_planned
from conditions
left join needs
    on conditions.line_id = needs.line_id and conditions.direction = needs.direction
        and conditions.cell = needs.cell and needs.place = 1
left join planned
    on conditions.line_id = planned.line_id and conditions.direction = planned.direction
        and conditions.cell = planned.cell
