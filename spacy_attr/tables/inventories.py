"""Inventories that give each category of product its own attributes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from ..attributes.inventory import Inventory, InventorySetting, Listed
from .columns import fold_name

Entries = dict[str, Listed]

_LEVEL = " > "


class CategoryInventories:
    """An inventory for each category, and the attributes that all categories share.

    Categories match in any letter case. "Shoes > Boots" gets those of "Shoes" if it is not listed.
    """

    def __init__(
        self, by_category: Mapping[str, InventorySetting], shared: InventorySetting = ()
    ) -> None:
        self._spellings: dict[str, str] = {}
        self.shared = self._respell(shared) if shared else {}
        self.by_category: dict[str, Entries] = {}
        for category, setting in by_category.items():
            key, own = category_key(category), self._respell(setting)
            if key in self.by_category:
                raise ValueError(f"The category {category!r} is listed twice. Keep one.")
            for name in own.keys() & self.shared.keys():
                check_one_form(name, [own[name], self.shared[name]])
            self.by_category[key] = own

    @classmethod
    def of_names(
        cls, names: Mapping[str, Sequence[str]], inventory: Inventory
    ) -> "CategoryInventories":
        """Each category's part of one inventory. Categories that read the same are one."""
        entries, parts = inventory.entries, dict[str, Entries]()
        for category, own in names.items():
            wanted = set(map(str.casefold, own))
            if part := {name: v for name, v in entries.items() if name.casefold() in wanted}:
                parts.setdefault(category_key(category), {}).update(part)
        return cls(parts)

    def find(self, category: str) -> str:
        """The key of a category, or else of its nearest listed parent, or else an empty one."""
        key = category_key(category)
        while key and key not in self.by_category:
            key = key.rpartition(_LEVEL)[0]
        return key

    def entries(self, key: str) -> Entries:
        """The shared attributes, and a category's own."""
        return _merge([self.shared, self.by_category.get(key, {})])

    def merged(self) -> Entries:
        """The attributes of all categories as one inventory."""
        return _merge([self.shared, *self.by_category.values()])

    def _respell(self, setting: InventorySetting) -> Entries:
        """An attribute has one column, so each name takes its first spelling."""
        entries = Inventory(setting).entries.items()
        return {self._spellings.setdefault(name.casefold(), name): v for name, v in entries}


def category_key(category: str) -> str:
    """A category's name or path, whatever its letter case and spacing."""
    return fold_name(category.replace(">", _LEVEL))


def check_one_form(name: str, lists: Iterable[Listed]) -> None:
    """Refuse an attribute that is both closed and open."""
    if len({isinstance(listed, Mapping) for listed in lists if listed}) > 1:
        raise ValueError(
            f"{name!r} has canonical values, and also examples that belong to none of them. Give "
            "each example a canonical value, or none of them."
        )


def _merge(inventories: Iterable[Entries]) -> Entries:
    lists: dict[str, list[Listed]] = {}
    for name, listed in chain.from_iterable(entries.items() for entries in inventories):
        lists.setdefault(name, []).append(listed)
    return {name: _join(list(filter(None, parts))) for name, parts in lists.items()}


def _join(lists: list[Listed]) -> Listed:
    """Closed lists stay closed. Beside an open one, their terms are examples."""
    closed: dict[str, list[str]] = {}
    examples: list[str] = []
    for listed in lists:
        if isinstance(listed, Mapping):
            for value, synonyms in listed.items():
                closed.setdefault(value, []).extend(synonyms)
        else:
            examples += listed
    if closed and not examples:
        return closed
    return list(dict.fromkeys(chain(examples, closed, *closed.values())))
