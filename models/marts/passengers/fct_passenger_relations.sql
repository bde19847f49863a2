with purchases as (
    select
        bought.*,
        purchasers.is_likely_reseller
    from {{ ref('int_purchases') }} as bought
    inner join {{ ref('int_purchasers') }} as purchasers on bought.purchaser_key = purchasers.purchaser_key
)

select
    'ticketing' as relation,
    {{ key_text('purchaser_key') }} as passenger_key,
    {{ key_text('passenger_key') }} as related_passenger_key,
    weight,
    tickets,
    is_likely_reseller
from purchases

union all

select
    'points' as relation,
    {{ key_text('purchaser_key') }} as passenger_key,
    {{ key_text('passenger_key') }} as related_passenger_key,
    points_weight as weight,
    points_tickets as tickets,
    is_likely_reseller
from purchases
where points_tickets > 0

union all

select
    'co_travel' as relation,
    {{ key_text('passenger_key') }} as passenger_key,
    {{ key_text('companion_key') }} as related_passenger_key,
    weight,
    tickets,
    false as is_likely_reseller
from {{ ref('int_co_travel') }}
