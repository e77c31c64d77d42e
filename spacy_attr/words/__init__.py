"""Word vectors: the quantised table, its fallbacks, and where tables come from."""
