"""The steps of the `all` workflow."""
