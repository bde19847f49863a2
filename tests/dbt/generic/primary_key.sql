{# The largest intermediate models test one passenger in 16. The marts built on them test every row. #}
{% test primary_key(model, columns) %}

{% set key = columns | join(', ') %}
{% set has_null = columns | join(' is null or ') ~ ' is null' %}

-- Grouping a hundred million text keys can exceed the memory limit. Their hashes fit.
with suspects as (
    select {{ hash_of(key) }} as key_hash
    from {{ model }}
    group by key_hash
    having count(*) > 1 or bool_or({{ has_null }})
)

select {{ key }}, count(*) as row_count
from {{ model }}
where {{ hash_of(key) }} in (select key_hash from suspects)
group by {{ key }}
having count(*) > 1 or {{ has_null }}

{% endtest %}
