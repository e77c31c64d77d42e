"""The attribute selector: which attribute an adjective sets for its noun."""
