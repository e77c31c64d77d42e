"""Kinds of goods and food, from WordNet 3.0."""

from collections import defaultdict
from collections.abc import Iterator

from ..paths import wordnet_folder

# The topmost synsets of each department, as a lemma and its sense number.
DEPARTMENTS = {
    "clothing": ["clothing.1", "footwear.2", "jewelry.1", "toiletry.1", "bag.4"],
    "equipment": ["electronic_equipment.1", "appliance.2", "photographic_equipment.1"],
    "furnishing": ["furnishing.2", "tableware.1", "kitchen_utensil.1", "bedclothes.1", "lamp.1"],
    "goods": ["implement.1", "equipment.1", "plaything.1", "container.1", "musical_instrument.1"],
    "food": ["food.2", "dish.2", "foodstuff.2", "dainty.1"],
    "drink": ["beverage.1"],
    "animal": ["food_fish.1", "seafood.1", "game.7", "meat.1", "game_bird.1", "game_fish.1"],
}


def department_nouns() -> dict[str, list[str]]:
    """The nouns whose commonest sense lies in each department, unless they are adjectives too."""
    senses = {fields[0]: fields[-int(fields[2]) :] for fields in _records("index.noun")}
    barred = set(adjectives())
    nouns, kinds = defaultdict(list), {}
    for lemma, synsets in senses.items():
        if lemma not in barred and lemma.replace("_", "").isalpha() and lemma.count("_") < 2:
            nouns[synsets[0]].append(lemma.replace("_", " "))
    for fields in _records("data.noun"):
        kinds[fields[0]] = [target for mark, target in zip(fields, fields[1:]) if mark == "~"]

    def under(synset: str) -> Iterator[str]:
        yield from nouns[synset]
        for kind in kinds[synset]:
            yield from under(kind)

    def top(sense: str) -> str:
        lemma, number = sense.split(".")
        return senses[lemma][int(number) - 1]

    return {
        department: sorted({noun for sense in tops for noun in under(top(sense))})
        for department, tops in DEPARTMENTS.items()
    }


def adjectives() -> list[str]:
    """Every adjective."""
    return [fields[0] for fields in _records("index.adj")]


def _records(name: str) -> Iterator[list[str]]:
    for line in (wordnet_folder() / name).read_text(encoding="utf8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()
