"""The report of the `paper` workflow."""
