"""Track condition from vibration in service: placing it, correcting it, and learning what it calls for."""
