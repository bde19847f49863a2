"""From the files in the inbox to typed Parquet and a ledger."""
