-- Which sensors keep giving missing or impossible values?
-- depends_on: {{ ref('fct_signal_repairs') }}
select
    train_id,
    cab,
    signal,
    count(*) as bad_values,
    count(*) filter (where flag = 'missing') as of_which_missing,
    max(recorded_at) as last_at
from equipment.fct_signal_repairs
group by train_id, cab, signal
order by bad_values desc
limit 50
