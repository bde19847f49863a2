-- Which faults came back after repair?
-- depends_on: {{ ref('fct_work_order_repeats') }}
select
    train_id,
    fault_type,
    closed_at as repaired_at,
    next_episode_at as came_back_at,
    days_to_next_episode
from equipment.fct_work_order_repeats
where has_repeat_in_30_days
order by closed_at desc
