{{ config(materialized='incremental', pre_hook='{{ drop_outdated_histories() }}') }}

with legs as (
    select
        histories.history_hash,
        tickets.*
    from {{ ref('int_tickets') }} as tickets
    inner join {{ histories_to_build() }} as histories on tickets.passenger_key = histories.passenger_key
    where tickets.is_valid
),

{{ chain_trips('legs', 'passenger_key, history_hash') }}

select * from chained_trips
