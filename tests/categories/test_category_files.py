import pytest

from spacy_attr.categories.files import read_categories

PATHS = ["Toys", "Toys > Kites: large"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("plain.txt", "\ufeffToys\r\n\r\n Toys > Kites: large \ntoys", PATHS),
        ("ages.txt", "3 - 5 years\n#1 picks", ["3 - 5 years", "#1 picks"]),
        (
            "shopify.txt",
            "# Shopify Product Taxonomy\n\ngid://shopify/TaxonomyCategory/t   : Toys\n"
            "gid://shopify/TaxonomyCategory/t-1 : Toys > Kites: large\n",
            PATHS,
        ),
        (
            "google.txt",
            "# Google_Product_Taxonomy_Version: 1\n7 - Toys\n81 - Toys > Kites: large\n",
            PATHS,
        ),
        ("names.csv", "Category\nToys\nToys > Kites: large\n", PATHS),
        ("named.csv", "name,category\nred kite,Toys\n", ["Toys"]),
        (
            "examples.csv",
            'category,title\nToys,"kite, red"\nToys,yo-yo\nHats,\n,stray\n',
            {"Toys": ["kite, red", "yo-yo"], "Hats": []},
        ),
    ],
)
def test_each_kind_of_file(tmp_path, name, text, expected):
    (tmp_path / name).write_bytes(text.encode())
    assert read_categories(tmp_path / name) == expected


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [("a.txt", "# none\n", "lists no category"), ("a.csv", "x,y\n1,2\n", "no column")],
)
def test_a_useless_file_is_named(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match=f"{name}.* {message}"):
        read_categories(tmp_path / name)
