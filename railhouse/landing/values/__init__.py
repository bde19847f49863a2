"""Parsers turn a column of cells into its declared type. What they cannot read becomes null."""
