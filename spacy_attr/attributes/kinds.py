"""What the finder says of a value whatever the inventory: its kind, and how it is stated."""

import numpy as np

from .named import NAMED_INVENTORIES

# The product's type; an adjective or the like in prose; and an opinion in any other form.
TYPE_KIND, MODIFIER, OPINION = "TYPE", "MODIFIER", "OPINION"
KINDS = (*NAMED_INVENTORIES["retail"], TYPE_KIND, MODIFIER, OPINION)
NAME_KINDS = ("BRAND", "MODEL")
PROSE_KINDS = (MODIFIER, OPINION)
# All that a ranker can label if it learnt from adjective-noun pairs alone.
ADJECTIVE_KINDS = (
    *("COLOR", "PATTERN", "MATERIAL", "SHAPE", "SIZE", "FIT", "STYLE", "FLAVOR", "SCENT"),
    *("PREPARATION", "ORIGIN", "FEATURE", "CONDITION", MODIFIER),
)

# "own" marks a value of the product itself, whose noun is then the product's type.
FLAGS = ("own", "negated", "predicative", "part", "hypothetical")
POLARITIES = (None, "positive", "negative", "neutral")

# The columns of the finder's fields.
OWN, PART = FLAGS.index("own"), FLAGS.index("part")
FLAG_COLUMNS = slice(len(FLAGS))
POLARITY_COLUMNS = slice(len(FLAGS), len(FLAGS) + len(POLARITIES))
KIND_COLUMNS = slice(POLARITY_COLUMNS.stop, None)
N_FIELDS = POLARITY_COLUMNS.stop + len(KINDS)


def kind_mask(kinds: tuple[str, ...]) -> np.ndarray:
    """For each of the finder's kinds, whether it is one of these."""
    return np.isin(KINDS, kinds)
