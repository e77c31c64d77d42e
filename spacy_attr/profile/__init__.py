"""What a corpus says about each noun and attribute: as rows, a report or an ontology."""

from .profile import Profile
from .sources import profile_docs, profile_table

__all__ = ["Profile", "profile_docs", "profile_table"]
