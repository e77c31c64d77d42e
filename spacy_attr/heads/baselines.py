"""The paper's two baselines, as a pipe with the tagger's extensions and scorer."""

from collections.abc import Callable

from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span, Token

from ..doc.scope import check_scope, scope_bounds
from ..extensions import register_extensions, set_heads

STRATEGIES = ("root", "first_token")


class HeadNounBaseline(Pipe):
    """Takes each name's syntactic root, or its first token, for the head. Scores are all 1."""

    def __init__(
        self,
        name: str,
        *,
        strategy: str,
        scope: str,
        spans_key: str | None,
        scorer: Callable | None,
    ) -> None:
        if strategy not in STRATEGIES:
            raise ValueError(f"Unknown strategy {strategy!r}. Choose from {', '.join(STRATEGIES)}.")
        check_scope(scope, spans_key)
        self.name = name
        self.strategy = strategy
        self.scope = scope
        self.spans_key = spans_key
        self.scorer = scorer
        register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        """Replace the Doc's heads."""
        if self.strategy == "root" and not doc.has_annotation("DEP"):
            raise ValueError(
                f'{self.name} with strategy="root" needs a dependency parse. Add it after a '
                'parser, as in en_core_web_sm, or use strategy="first_token".'
            )
        bounds = scope_bounds(doc, self.scope, self.spans_key)
        heads = (self._head(doc[start:end]) for start, end in bounds)
        ranges = sorted({(head.idx, head.idx + len(head)) for head in heads if head is not None})
        set_heads(doc, [(start, end, 1.0) for start, end in ranges], self.name)
        return doc

    def _head(self, name: Span) -> Token | None:
        if self.strategy == "root" and not (root := name.root).is_space:
            return root
        return next((token for token in name if not token.is_space), None)
