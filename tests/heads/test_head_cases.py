"""The heads of users' cases. Readings that are equally right are separated by a tilde."""

import pytest
import spacy

from spacy_attr.formats.brackets import parse_brackets

ENGLISH = """
three legs [table] with white marble top
I am looking for a three legs [table] with white marble top
[tuna] packed in olive oil
[case] for iphone
1 clove [garlic]
1 tsp [cloves]
Butter Pecan [Ice Cream]
butter pecan [ice cream]
BUTTER PECAN [ICE CREAM]
[Eggs] Fresh 12 Pack
100 [tacos] with a side of rice
Ceramic [Coffee Mug],350ml,White
[Desk Lamp](Black)40cm
Leather [Wallet]|Brown|Slim
Orla Fitness [Tank]-XL-Purple ~ Orla [Fitness Tank]-XL-Purple
BRAVO [Shoes] Shoes | Casual Shoes | Walking Shoes for Men ~ BRAVO Shoes [Shoes] | Casual Shoes | \
Walking Shoes for Men
Hearth 10 Inch Cast Iron [Skillet] - Teardrop Handle - Use in the Oven, on the Stove or Over a \
Fire, Black
Corvex R5 ATX Full [Tower] Black with Mesh Front Panel ~ Corvex R5 ATX [Full Tower] Black with \
Mesh Front Panel
Zenphone 9 Pro 256GB Arctic White
1 cup [milk] or [cream]
[ketchup] and [mustard], to serve
¼ c [butter], softened
4 leaves of crisp, crunchy [lettuce]
4 [lemon] wedges ~ 4 [lemon wedges]
Topping:
[Spaghetti] Aglio e Olio
"""
ITALIAN = """
involtini di [peperoni]
[ragù] di carne
[ragu] di carne
[ragu'] di carne
I [crudi] di mare
[Olive] verdi denocciolate 300 g
[Biscotti] senza glutine al cacao
12345
Totale
.
"""
CASES = [
    (lang, line)
    for lang, lines in (("en", ENGLISH), ("it", ITALIAN))
    for line in lines.strip().splitlines()
]


def is_right(nlp, line):
    readings = list(map(parse_brackets, line.split(" ~ ")))
    found = tuple((head.start_char, head.end_char) for head in nlp(readings[0].text)._.head_nouns)
    return found in [reading.heads for reading in readings]


@pytest.mark.parametrize(("lang", "line"), CASES)
def test_user_cases(lang, line):
    nlp = spacy.blank(lang)
    nlp.add_pipe("head_noun_tagger")
    assert is_right(nlp, line)
