import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_attr.categories.extensions import get_category

SHOP = ["Jackets", "Kettles"]
TITLES = ["red rain jacket", "steel kettle"]
ODD = ["Size: S", "Size: M", "a = b", "Under $5 ${x}", "[old] stock", "#1 picks"]


def result(within):
    return within._.category, within._.category_score


def through_docbin(doc, **options):
    return next(DocBin().from_bytes(DocBin(docs=[doc], **options).to_bytes()).get_docs(doc.vocab))


def test_results_survive_saving_and_merging(make):
    doc = make(SHOP)(TITLES[0])
    before = result(doc)
    copies = [
        Doc(doc.vocab).from_json(doc.to_json(underscore=["stored_categories"])),
        Doc(doc.vocab).from_bytes(doc.to_bytes()),
        through_docbin(doc, store_user_data=True),
        pickle.loads(pickle.dumps(doc)),
    ]
    assert result(through_docbin(doc)) == ("Jackets", None)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:])
    copies += [doc, Doc(doc.vocab).from_bytes(doc.to_bytes())]
    assert set(map(result, copies)) == {before} and before[0] == "Jackets"


def test_results_survive_workers(make):
    nlp = make(SHOP)
    nlp(TITLES[0])
    nlp = pickle.loads(pickle.dumps(nlp))
    assert [doc._.category for doc in nlp.pipe(TITLES, n_process=2)] == SHOP


def test_each_part_of_a_joined_doc_keeps_its_own(make):
    joined = Doc.from_docs(list(make(SHOP).pipe(TITLES)))
    parts = [joined[:3], joined[3:], joined[1:4]]
    assert [part._.category for part in parts] == [*SHOP, None]
    assert [part.as_doc(copy_user_data=True)._.category for part in parts] == [*SHOP, None]


def test_two_categorizers_share_a_doc(make):
    nlp = make(SHOP)
    nlp.add_pipe("product_categorizer", "aisle", config={"categories": ["Clothing", "Kitchen"]})
    doc = nlp(nlp(TITLES[1]))
    assert (get_category(doc, "product_categorizer"), doc._.category) == ("Kettles", "Kitchen")


@pytest.mark.parametrize("categories", [ODD, {name: [f"$2 {name}"] for name in ODD}])
def test_any_name_survives_saving(make, categories, tmp_path):
    nlp = make(categories)
    nlp.to_disk(tmp_path / "first")
    spacy.load(tmp_path / "first").to_disk(tmp_path / "second")
    loaded = spacy.load(tmp_path / "second")
    assert loaded.pipeline[0][1].label_data == nlp.pipeline[0][1].label_data
    assert result(loaded("small shirt")) == result(nlp("small shirt"))


def test_saved_categories_hold_unless_others_are_given(make, tmp_path):
    nlp = make(SHOP)
    nlp.get_pipe("product_categorizer").set_categories(["Hats"])
    nlp.to_disk(tmp_path)
    given = {"components.product_categorizer.categories": SHOP}
    assert spacy.load(tmp_path)("kettle")._.category == "Hats"
    assert spacy.load(tmp_path, config=given)("kettle")._.category == "Kettles"
    assert make(SHOP).from_bytes(nlp.to_bytes())("kettle")._.category == "Hats"
