import pytest


@pytest.fixture(scope="session")
def find():
    """A finder's pairs in one Doc, as "adjective/noun", then ! if negated and * if predicative."""

    def run(finder, doc):
        return [
            f"{doc[a:b]}/{doc[c:d]}{'!' * negated}{'*' * predicative}"
            for a, b, c, d, negated, predicative in finder([doc])[0]
        ]

    return run
