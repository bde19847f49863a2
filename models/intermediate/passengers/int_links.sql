{{ config(materialized='view') }}

{{ chain_links(ref('int_trips'), 'passenger_key, history_hash') }}
