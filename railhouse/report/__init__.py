"""Static pages about the published warehouse."""
