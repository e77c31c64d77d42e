"""Build the bundled word tables."""
