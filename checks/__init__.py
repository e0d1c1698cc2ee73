"""What a goal may read. Nothing here changes a cluster."""
