"""Everything that knows English."""
