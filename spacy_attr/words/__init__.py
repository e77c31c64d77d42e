"""The word layer that all pipes share: one table, one speller and one cache."""
