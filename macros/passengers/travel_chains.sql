{# Travel chains from legs, as the common table expressions that end in `chained_trips`.

   `legs` holds valid tickets: ticket_id, origin_city, destination_city, departed_at_utc and arrived_at_utc.
   `chain` lists the columns that identify one chain. To see chains as they stood at past cut-offs, join
   each leg to every cut-off after it and add the cut-off to `chain`. #}
{% macro chain_trips(legs, chain) -%}
    {%- set waited = seconds_between('lag(arrived_at_utc) over in_order', 'departed_at_utc') -%}
    {%- set will_wait = seconds_between('arrived_at_utc', 'lead(departed_at_utc) over in_order') -%}
    linked_legs as (
        select
            {{ chain }},
            origin_city,
            destination_city,
            departed_at_utc,
            arrived_at_utc,
            row_number() over in_order as leg_number,
            lead(origin_city) over in_order as next_origin_city,
            lead(departed_at_utc) over in_order as next_departed_at_utc,
            not {{ is_transfer(
                'lag(origin_city) over in_order', 'lag(destination_city) over in_order',
                'origin_city', 'destination_city', waited
            ) }} as starts_trip,
            not {{ is_transfer(
                'origin_city', 'destination_city',
                'lead(origin_city) over in_order', 'lead(destination_city) over in_order', will_wait
            ) }} as ends_trip
        from {{ legs }}
        cross join (select transfer_minutes from {{ ref('stg_settings') }}) as settings
        where origin_city != destination_city
        window in_order as (partition by {{ chain }} order by departed_at_utc, ticket_id)
    ),

    legs_in_trips as (
        select
            *,
            {{ last_known('case when starts_trip then origin_city end', chain, 'leg_number') }} as trip_origin,
            {{ last_known('case when starts_trip then departed_at_utc end', chain, 'leg_number') }} as trip_departure,
            {{ next_known('case when ends_trip then destination_city end', chain, 'leg_number') }} as trip_destination
        from linked_legs
    ),

    {#- A trip's last leg stands for it. A trip that ends where it began stays as its legs. #}
    trips as (
        select
            {{ chain }},
            leg_number,
            case when trip_origin = trip_destination then origin_city else trip_origin end as origin_city,
            destination_city,
            case when trip_origin = trip_destination then departed_at_utc else trip_departure end as departed_at_utc,
            arrived_at_utc,
            not starts_trip and trip_origin != trip_destination as has_transfer,
            next_origin_city,
            next_departed_at_utc
        from legs_in_trips
        where ends_trip or trip_origin = trip_destination
    ),

    trips_and_gaps as (
        select
            trips.*,
            coalesce(
                next_origin_city != destination_city
                and (arrived_at_utc is null or next_departed_at_utc >= arrived_at_utc)
                and {{ seconds_between('departed_at_utc', 'next_departed_at_utc') }} <= 86400 * settings.hidden_trip_max_days,
                false
            ) as precedes_hidden_trip
        from trips
        cross join {{ ref('stg_settings') }} as settings
    ),

    chained_trips as (
        select
            {{ chain }},
            cast(
                sum(case when precedes_hidden_trip then 2 else 1 end)
                    over (partition by {{ chain }} order by leg_number rows unbounded preceding)
                - case when precedes_hidden_trip then 1 else 0 end
                as integer
            ) as link_number,
            origin_city,
            destination_city,
            departed_at_utc,
            arrived_at_utc,
            has_transfer,
            case when precedes_hidden_trip then next_origin_city end as hidden_trip_destination_city,
            case when precedes_hidden_trip then next_departed_at_utc end as hidden_trip_latest_at_utc
        from trips_and_gaps
    )
{%- endmacro %}


{% macro is_transfer(first_origin, first_destination, second_origin, second_destination, wait_seconds) -%}
    coalesce(
        settings.transfer_minutes > 0
        and {{ second_origin }} = {{ first_destination }}
        and {{ second_destination }} != {{ first_origin }}
        and {{ wait_seconds }} between 0 and 60 * settings.transfer_minutes,
        false
    )
{%- endmacro %}


{# A row for each rail trip and each hidden trip of `chained_trips`. #}
{% macro chain_links(trips, chain) -%}
    select
        {{ chain }},
        link_number,
        origin_city,
        destination_city,
        false as is_hidden,
        has_transfer,
        departed_at_utc as earliest_at_utc,
        arrived_at_utc as latest_at_utc
    from {{ trips }}

    union all

    select
        {{ chain }},
        link_number + 1 as link_number,
        destination_city as origin_city,
        hidden_trip_destination_city as destination_city,
        true as is_hidden,
        false as has_transfer,
        greatest(departed_at_utc, arrived_at_utc) as earliest_at_utc,
        hidden_trip_latest_at_utc as latest_at_utc
    from {{ trips }}
    where hidden_trip_destination_city is not null
{%- endmacro %}
