"""Results on a Doc: how they are stored, found again and shown."""
