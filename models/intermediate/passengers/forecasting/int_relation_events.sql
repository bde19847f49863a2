{{ config(materialized='view') }}

with purchases as (
    select
        tickets.*,
        {{ ticket_value('tickets') }} as ticket_value
    from {{ ref('stg_tickets') }} as tickets
    inner join {{ ref('int_purchasers') }} as purchasers on tickets.purchaser_key = purchasers.purchaser_key
    -- A reseller would make strangers neighbours.
    where tickets.is_valid and tickets.purchaser_key != tickets.passenger_key and not purchasers.is_likely_reseller
        and exists (select 1 from {{ ref('int_cut_offs') }})
)

{% for relation, condition in [('ticketing', 'true'), ('points', 'is_points_redemption')] %}
    {% for person, neighbour in [('purchaser_key', 'passenger_key'), ('passenger_key', 'purchaser_key')] %}
        select
            '{{ relation }}' as relation,
            purchases.{{ person }} as passenger_key,  -- noqa: AL09
            purchases.{{ neighbour }} as neighbour_key,
            purchases.departed_at_utc,
            purchases.ticket_value,
            {{ draw('purchases.ticket_id') }} as event_mark
        from purchases
        where {{ condition }}

        union all
    {% endfor %}
{% endfor %}

select
    'co_travel' as relation,
    passenger_key,
    companion_key as neighbour_key,
    departed_at_utc,
    shared_value as ticket_value,
    {{ draw('order_id, departed_at_utc') }} as event_mark
from {{ ref('int_companions') }}
where exists (select 1 from {{ ref('int_cut_offs') }})
