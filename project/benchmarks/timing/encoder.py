"""Our transformer layer against stock spacy-transformers, on one checkpoint."""

from collections.abc import Iterator
from importlib.util import find_spec
from itertools import product

import spacy

from spacy_vmwe.recipes import load_recipe

from .bench import Bench, Rates, Row, count_words

STOCK = "stock spacy-transformers"


def transformer(bench: Bench) -> Iterator[Row]:
    """Short tokenized docs to vectors, with all layers and the recipe's, in each usable format."""
    if not find_spec("spacy_transformers"):
        yield Row("Transformer layer", "not timed: install spacy-transformers, its rival")
        return
    import torch

    from spacy_vmwe.layers.precision import PRECISIONS, usable_precision
    from spacy_vmwe.layers.transformer import Transformer

    torch.set_num_threads(1)
    stock = spacy.blank("en")
    stock.add_pipe("transformer", config={"model": {"name": bench.encoder}})
    stock.initialize()
    recipe = load_recipe("transformer")["components"]["vmwe_tagger"]["model"]["tok2vec"]
    encoders = {STOCK: lambda docs: list(stock.pipe(docs))}
    for layers, precision in product([None, recipe["layers"]], PRECISIONS):
        if usable_precision(precision, torch.device("cpu")) == precision:
            model = Transformer(bench.encoder, layers, 0, 0.0, precision).initialize()
            encoders[f"{layers or 'all'} layers, {precision}"] = model.predict
    rates = Rates()
    for encode in encoders.values():
        encode([stock.make_doc("The first call converts the weights.")])
    for lines in bench.fresh(2_500, most_repeats=2):
        for name, encode in encoders.items():
            docs = [stock.make_doc(line.text) for line in lines]
            with rates.timing(name, count_words(lines)):
                encode(docs)
    yield Row(f"{bench.encoder}, {STOCK}", rates[STOCK], " words/s")
    for name in list(encoders)[1:]:
        yield Row(f"Our layer against stock: {name}", rates[name] / rates[STOCK], "×", "≥ 3")
