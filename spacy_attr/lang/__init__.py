"""Everything that knows a language, in a folder named by its code."""
