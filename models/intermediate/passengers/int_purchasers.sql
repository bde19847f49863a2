select
    purchases.purchaser_key,
    count(*) as people_bought_for,
    count(*) >= settings.reseller_min_passengers as is_likely_reseller
from {{ ref('int_purchases') }} as purchases
cross join {{ ref('stg_settings') }} as settings
group by purchases.purchaser_key, settings.reseller_min_passengers
