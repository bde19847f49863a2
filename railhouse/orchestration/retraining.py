"""Which domains get a challenger."""

from railhouse.publishing.reading import open_published
from railhouse.settings.schema import TASK_DOMAINS
from railhouse.workspace import Workspace

# A model stays due when its challenger loses, and one more day's data would not change that.
DAYS_AFTER_A_LOSS = 7


def domains_to_retrain(workspace: Workspace, only_if_due: bool) -> list[str]:
    """Never on the very data that the last training had, which would give the same model."""
    with open_published(workspace) as warehouse:
        tasks = warehouse.sql(f"""
            select task, retraining_reason is not null
            from ops.fct_model_status join (
                select task, arg_max(cut_off_date, trained_at) as last_tried, arg_max(is_serving, trained_at) as has_won
                from ops.fct_model_runs where method is not null group by task
            ) using (task)
            where model_id is not null and abs(as_of_date - last_tried) >= if(has_won, 1, {DAYS_AFTER_A_LOSS})
        """).fetchall()
        stale = {domain for (domain,) in warehouse.sql("select domain from ops.fct_domains where is_stale").fetchall()}
    return sorted({TASK_DOMAINS[task] for task, is_due in tasks if is_due or not only_if_due} - stale)
