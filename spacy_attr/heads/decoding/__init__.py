"""The best legal tagging of a name (Viterbi), and the probability of each head in it.

Emissions are a row of tag scores a token. A head is its first row, last row and probability.
`decode_many` works on arrays. `decode_one` does the same in plain floats, because numpy's cost
a call would be most of the time spent on a single title.
"""

from .chain import BEGIN, INSIDE, N_TAGS, OUTSIDE, Chain, constrain
from .many import decode_many
from .one import decode_one

__all__ = [
    "BEGIN",
    "INSIDE",
    "N_TAGS",
    "OUTSIDE",
    "Chain",
    "constrain",
    "decode_many",
    "decode_one",
]
