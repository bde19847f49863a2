select
    circles.cut_off_date,
    circles.passenger_key,
    theirs.origin_city,
    theirs.destination_city,
    {{ circle_sums('theirs', ['rail_trips', 'hidden_trips']) }}
from {{ ref('int_cut_off_circles') }} as circles
inner join {{ ref('int_cut_off_segments') }} as theirs
    on circles.cut_off_date = theirs.cut_off_date and circles.member_key = theirs.passenger_key
group by circles.cut_off_date, circles.passenger_key, theirs.origin_city, theirs.destination_city
