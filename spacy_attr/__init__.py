"""spaCy components that turn noun phrases into heads and attributes."""

__version__ = "0.1.0"
