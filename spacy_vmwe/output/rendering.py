"""Drawing docs in a notebook or on a page."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ..core.errors import VmweError
from ..corpus.predict import found_mentions
from ..spans import DEFAULT_KEY
from .page import PAGE_END, page_start, style, to_html
from .passage import doc_passages


class Html(str):
    """Markup that a notebook displays as a picture."""

    def _repr_html_(self) -> str:
        return str(self)


def render(docs: Doc | Iterable[Doc], spans_key: str = DEFAULT_KEY, *, page: bool = False) -> Html:
    """Draw the expressions of one or more docs. `page` gives a whole document, for a file."""
    blocks = []
    for doc in [docs] if isinstance(docs, Doc) else docs:
        if not isinstance(doc, Doc):
            raise TypeError(f"render takes Doc objects, not {type(doc).__name__}.")
        if spans_key not in doc.spans:
            raise VmweError(
                f"The doc has no span group {spans_key!r}, only {list(doc.spans)}. "
                "Add a component such as vmwe_tagger to the pipeline, or pass spans_key."
            )
        blocks += [to_html(each) for each in doc_passages(doc, found_mentions(doc, [spans_key]))]
    body = "".join(blocks)
    return Html(page_start() + body + PAGE_END if page else style() + body)
