"""The timed jobs of the models that ours are compared with."""

from collections.abc import Sequence

import spacy
import torch
from spacy.util import minibatch

from .timing import WARM_UP, rate, run_pipeline

PARSER = "en_core_web_sm"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CLASSIFIER = "distilbert/distilbert-base-uncased"


def parser(texts: Sequence[str], singly: bool = False) -> float:
    nlp = spacy.load(PARSER, enable=["tok2vec", "tagger", "parser"])
    nlp(WARM_UP)
    return run_pipeline(nlp, texts, lambda doc: doc[:].root, singly)


def encoder(texts: Sequence[str]) -> float:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(ENCODER, device="cpu")
    model.encode([WARM_UP])
    return rate(lambda: model.encode(list(texts), batch_size=128), len(texts))


def token_classifier(titles: Sequence[str]) -> float:
    """In batches of 32 titles of like length. An untrained output layer costs the same."""
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(CLASSIFIER)
    model = AutoModelForTokenClassification.from_pretrained(CLASSIFIER, num_labels=57).eval()

    @torch.inference_mode()
    def classify(texts: Sequence[str]) -> None:
        for batch in minibatch(sorted(texts, key=len), 32):
            model(**tokenizer(batch, padding=True, return_tensors="pt")).logits.argmax(2)

    classify([WARM_UP])
    return rate(lambda: classify(titles), len(titles))
