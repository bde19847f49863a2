"""Readers turn one kind of file into blocks of untyped cells."""
