# Written by `make reference` from the declarations in railhouse/report/pages.
exposures:
- name: overview_page
  type: dashboard
  description: What needs attention across the railway, most urgent first.
  owner:
    name: Railhouse
  depends_on:
  - ref('fct_actions')
  - ref('fct_files')
  - ref('fct_rejected_rows')
- name: marketing_page
  type: dashboard
  description: Where rail loses trips, and who may stop travelling.
  owner:
    name: Railhouse
  depends_on:
  - ref('dim_cities')
  - ref('dim_passengers')
  - ref('dim_period')
  - ref('fct_distance_band_competition')
  - ref('fct_group_forecasts')
  - ref('fct_lapse_risks')
  - ref('fct_monthly_competition')
  - ref('fct_segment_competition')
- name: fleet_page
  type: dashboard
  description: Which trains to pull in, and why.
  owner:
    name: Railhouse
  depends_on:
  - ref('dim_equipment_period')
  - ref('dim_signals')
  - ref('dim_trains')
  - ref('fct_alert_outcomes')
  - ref('fct_equipment_records')
  - ref('fct_fault_alerts')
  - ref('fct_fault_episodes')
  - ref('fct_fault_risks')
  - ref('fct_knowledge_graph')
  - ref('fct_monthly_reliability')
  - ref('fct_overdue_downloads')
  - ref('fct_signal_importance')
  - ref('fct_vehicle_health')
- name: track_page
  type: dashboard
  description: Where to work next, and whether the last work held.
  owner:
    name: Railhouse
  depends_on:
  - ref('dim_sections')
  - ref('dim_track_period')
  - ref('fct_geometry_quality')
  - ref('fct_line_health')
  - ref('fct_passes')
  - ref('fct_section_condition')
  - ref('fct_section_outlook')
  - ref('fct_track_changes')
  - ref('fct_work_effects')
  - ref('fct_work_plan')
- name: safety_page
  type: dashboard
  description: 'Wheel forces against their limits. Advisory: no substitute for certified
    measurement.'
  owner:
    name: Railhouse
  depends_on:
  - ref('dim_limits')
  - ref('fct_safety_alerts')
  - ref('fct_safety_estimates')
  - ref('fct_safety_places')
  - ref('fct_safety_runs')
  - ref('fct_safety_sections')
- name: driving_page
  type: dashboard
  description: How sections are driven, and what each way costs in time and energy.
  owner:
    name: Railhouse
  depends_on:
  - ref('dim_driving_modes')
  - ref('dim_line_sections')
  - ref('fct_coaching')
  - ref('fct_driving_events')
  - ref('fct_mode_profiles')
  - ref('fct_section_runs')
- name: published_warehouse
  type: application
  description: DuckDB, Parquet and PostgreSQL, for BI.
  owner:
    name: Railhouse
  depends_on:
  - ref('dim_cities')
  - ref('dim_dates')
  - ref('dim_driving_modes')
  - ref('dim_driving_period')
  - ref('dim_equipment_period')
  - ref('dim_fault_types')
  - ref('dim_limits')
  - ref('dim_line_sections')
  - ref('dim_lines')
  - ref('dim_passengers')
  - ref('dim_period')
  - ref('dim_safety_period')
  - ref('dim_sections')
  - ref('dim_signals')
  - ref('dim_track_period')
  - ref('dim_trains')
  - ref('dim_vehicles')
  - ref('fct_actions')
  - ref('fct_alert_outcomes')
  - ref('fct_campaign_list')
  - ref('fct_coaching')
  - ref('fct_displaced_records')
  - ref('fct_distance_band_competition')
  - ref('fct_downloads')
  - ref('fct_driving_events')
  - ref('fct_equipment_records')
  - ref('fct_fault_alerts')
  - ref('fct_fault_episodes')
  - ref('fct_fault_risks')
  - ref('fct_files')
  - ref('fct_generator_fidelity')
  - ref('fct_geometry_quality')
  - ref('fct_group_forecasts')
  - ref('fct_knowledge_graph')
  - ref('fct_lapse_risks')
  - ref('fct_line_health')
  - ref('fct_maintenance_needs')
  - ref('fct_mode_profiles')
  - ref('fct_monthly_competition')
  - ref('fct_monthly_journeys')
  - ref('fct_monthly_reliability')
  - ref('fct_overdue_downloads')
  - ref('fct_pass_stretches')
  - ref('fct_passenger_loyalty')
  - ref('fct_passenger_relations')
  - ref('fct_passes')
  - ref('fct_rejected_rows')
  - ref('fct_run_phases')
  - ref('fct_run_profiles')
  - ref('fct_run_samples')
  - ref('fct_safety_alerts')
  - ref('fct_safety_correlations')
  - ref('fct_safety_estimates')
  - ref('fct_safety_forecasts')
  - ref('fct_safety_places')
  - ref('fct_safety_runs')
  - ref('fct_safety_sections')
  - ref('fct_section_condition')
  - ref('fct_section_outlook')
  - ref('fct_section_runs')
  - ref('fct_segment_competition')
  - ref('fct_segment_loyalty')
  - ref('fct_set_aside_runs')
  - ref('fct_signal_energy')
  - ref('fct_signal_importance')
  - ref('fct_signal_repairs')
  - ref('fct_surveys')
  - ref('fct_track_changes')
  - ref('fct_travel_chain_links')
  - ref('fct_unmeasured_sections')
  - ref('fct_vehicle_health')
  - ref('fct_vehicle_rides')
  - ref('fct_work_effects')
  - ref('fct_work_order_repeats')
  - ref('fct_work_plan')
