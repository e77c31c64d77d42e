"""Everything that knows Italian."""
