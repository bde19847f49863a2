select
    circles.cut_off_date,
    circles.passenger_key,
    count(case when circles.hops = 1 then 1 end) as circle_size,
    min(case when circles.hops = 1 then profiles.days_since_travel end) as circle_days_since_travel,
    {{ circle_sums('theirs', ['all_rail_trips', 'all_hidden_trips']) }}
from {{ ref('int_cut_off_circles') }} as circles
left join {{ ref('int_cut_off_totals') }} as theirs
    on circles.cut_off_date = theirs.cut_off_date and circles.member_key = theirs.passenger_key
left join {{ ref('int_cut_off_profiles') }} as profiles
    on circles.cut_off_date = profiles.cut_off_date and circles.member_key = profiles.passenger_key
group by circles.cut_off_date, circles.passenger_key
