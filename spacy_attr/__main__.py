"""`python -m spacy_attr` is the `spacy-attr` command."""

from .cli import app

if __name__ == "__main__":
    app(prog_name="spacy-attr")
