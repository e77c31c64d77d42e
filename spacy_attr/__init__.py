"""spaCy components that turn noun phrases into heads and attributes."""

__version__ = "0.2.0"
