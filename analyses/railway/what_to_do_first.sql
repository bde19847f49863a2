-- What should be done first, over the whole railway?
-- depends_on: {{ ref('fct_actions') }}
select
    priority,
    urgency,
    subject,
    action,
    evidence
from railway.fct_actions
order by priority
