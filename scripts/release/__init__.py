"""Rebuild what the package bundles: word tables, word lists, models and model cards."""
