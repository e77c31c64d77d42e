"""The product categorizer."""
