"""Values as a filter would list them: one spelling, one unit, or a place in a closed list."""

from .attribute_names import kind_of_attribute
from .canonical import canonical_type, canonical_value
from .closed import ClosedList
from .inflection import singular
from .quantities import Quantity, pack_count, read_quantity
from .retail import Canonicalizer, retail_closed_lists

__all__ = [
    "Canonicalizer",
    "ClosedList",
    "Quantity",
    "canonical_type",
    "canonical_value",
    "kind_of_attribute",
    "pack_count",
    "read_quantity",
    "retail_closed_lists",
    "singular",
]
