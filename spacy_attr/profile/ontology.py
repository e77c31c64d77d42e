"""A profile as an RDF graph: nouns are classes, attributes are properties, values are concepts."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from ..tables.layouts import normalise
from .counts import Counts, Spellings
from .mentions import POLARITIES, Value
from .tally import Tally

DEFAULT_BASE = "urn:spacy-attr:"

_TERMS = "urn:spacy-attr:profile/"
_FIGURES = {
    "mentions": "How often it is said.",
    "documents": "How many documents say it.",
    **{polarity: f"How many documents say it as a {polarity} opinion." for polarity in POLARITIES},
    "quote": "A sentence that says it.",
}


def import_rdflib() -> Any:
    """The library, or an error that names its extra."""
    try:
        import rdflib
    except ImportError as error:
        raise ImportError(
            "An ontology needs rdflib: install spacy-attr with its `ontology` extra."
        ) from error
    return rdflib


def build_graph(counts: Counts, spellings: Spellings, lang: str, base: str) -> Any:
    """A triple for each noun, attribute and value, and an rdf:Statement with its evidence."""
    rdflib = import_rdflib()
    rdf, rdfs, owl, literal = rdflib.RDF, rdflib.RDFS, rdflib.OWL, rdflib.Literal
    graph, terms = rdflib.Graph(), rdflib.Namespace(_TERMS)
    graph.bind("profile", terms)
    for kind in ("noun", "attribute", "value"):
        graph.bind(kind, f"{base}{kind}/")

    def iri(kind: str, *names: str) -> Any:
        # In Turtle and SPARQL, a prefixed name cannot start with a hyphen or end with a full stop.
        parts = (quote(name, safe="").replace(".", "%2E").replace("~", "%7E") for name in names)
        return rdflib.URIRef(f"{base}{kind}/{'/'.join(parts).replace('-', '%2D')}")

    def declare(kind: str, name: str, shown: str, rdf_type: Any) -> Any:
        node = iri(kind, name)
        graph.add((node, rdf.type, rdf_type))
        graph.set((node, rdfs.label, literal(shown, lang=lang)))
        return node

    graph.add((iri("ontology"), rdf.type, owl.Ontology))
    graph.add((iri("ontology"), terms.documents, literal(counts.documents)))
    for name, comment in _FIGURES.items():
        graph.add((terms[name], rdf.type, owl.AnnotationProperty))
        graph.add((terms[name], rdfs.comment, literal(comment, lang="en")))
    for noun, label, value, tally in _facts(counts):
        word = spellings.word(label, value)
        triple = (
            declare("noun", noun, noun, owl.Class),
            declare("attribute", label, label, owl.ObjectProperty),
            declare("value", normalise(word), word, rdflib.SKOS.Concept),
        )
        graph.add(triple)
        statement = iri("statement", noun, label, normalise(word))
        graph.add((statement, rdf.type, rdf.Statement))
        for role, node in zip((rdf.subject, rdf.predicate, rdf.object), triple):
            graph.add((statement, role, node))
        graph.add((statement, terms.mentions, literal(tally.count)))
        for name in ("documents", *POLARITIES):
            graph.add((statement, terms[name], literal(getattr(tally, name))))
        for found in tally.quotes():
            graph.add((statement, terms.quote, literal(found.text, lang=lang)))
    return graph


def _facts(counts: Counts) -> Iterator[tuple[str, str, Value, Tally]]:
    """A denial or a wish does not say how a thing is."""
    for label, attribute in counts.attributes.ranked():
        for noun, values in attribute.ranked():
            for value, tally in values.ranked():
                if noun and not (value.negated or value.hypothetical):
                    yield noun, label, value, tally
