"""Builds on Apache Spark. Only `building` may be imported where the extra is not installed."""
