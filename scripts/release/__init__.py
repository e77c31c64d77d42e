"""Rebuild the bundled word tables, models and model cards."""
