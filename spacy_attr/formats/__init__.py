"""Corpus readers, and tables in and out."""
