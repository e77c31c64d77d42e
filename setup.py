"""Ships the training configs of configs/ inside the package. The rest is in setup.cfg."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["spacy_attr*"]), "spacy_attr.configs"],
    package_dir={"spacy_attr.configs": "configs"},
)
