"""Check the public data against project.yml's checksums, and convert it into corpus/paper/."""

import json
import shutil
from pathlib import Path

import typer
from weasel.util import get_checksum, load_project_config

from ..paths import ASSETS, CORPUS, ROOT, data_folder

FOLDER = CORPUS / "paper"
HEIPLAS_DEV = FOLDER / "HeiPLAS-dev.txt"
HEIPLAS_TEST = FOLDER / "HeiPLAS-test.txt"
RATINGS = FOLDER / "mitchell-lapata-sim-ratings.txt"
WORDS = FOLDER / "words.npz"

_SOURCES = ("heiplas", "mitchell-lapata", "queryner")
# The ids of core_product_type in the files that the checksums pin.
_HEAD_TAGS = {9: "B", 10: "I"}


def verify(folder: Path, sources: tuple[str, ...] = _SOURCES) -> list[Path]:
    """The papers' files in a folder. Exits with every one that is missing or has changed."""
    paths, problems = [], []
    for asset in load_project_config(ROOT)["assets"]:
        name = (ROOT / asset["dest"]).relative_to(ASSETS / "public")
        if not name.as_posix().startswith(sources):
            continue
        path = folder / name
        paths.append(path)
        if not path.is_file():
            problems.append(f"{path} is missing. It comes from {asset['url']}")
        elif (found := get_checksum(path)) != asset["checksum"]:
            problems.append(
                f"{path} has MD5 {found}, not {asset['checksum']}. Replace it with {asset['url']}"
            )
    if problems:
        problems.append(
            "`spacy project assets` downloads into assets/public/ (delete a bad file first). "
            "For a copy elsewhere, add `. --vars.data FOLDER` or set SPACY_ATTR_DATA."
        )
        raise SystemExit("\n".join(problems))
    return paths


def queryner_path(split: str) -> Path:
    """Where a split of QueryNER is written, in CoNLL's format."""
    return FOLDER / f"queryner-{split}.conll"


def _to_conll(source: Path) -> str:
    queries = json.loads(source.read_text(encoding="utf8"))["examples"]
    return "\n".join(
        "".join(
            f"{token} {_HEAD_TAGS.get(tag, 'O')}\n"
            for token, tag in zip(query["tokens"], query["ner_tags"])
        )
        for query in queries
    )


def main(folder: str = "") -> None:
    """Verify and convert the data in a folder; by default SPACY_ATTR_DATA or assets/public/."""
    paths = verify(Path(folder).expanduser() if folder else data_folder())
    FOLDER.mkdir(parents=True, exist_ok=True)
    for path in paths:
        if path.suffix == ".json":
            queryner_path(path.stem).write_text(_to_conll(path), encoding="utf8")
        else:
            shutil.copyfile(path, FOLDER / path.name)
    print(f"All {len(paths)} checksums match.")


if __name__ == "__main__":
    typer.run(main)
