"""What the Prefect flows in flows/ are made of."""
