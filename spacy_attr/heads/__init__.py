"""The head-noun tagger and its baselines."""
