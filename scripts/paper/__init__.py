"""The steps of the `paper` workflow."""
