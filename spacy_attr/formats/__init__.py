"""Readers for labelled corpora and inventories."""
