"""From the build database to what analysts open."""
