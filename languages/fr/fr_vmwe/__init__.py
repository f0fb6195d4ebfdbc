"""French weights for spacy-vmwe. `spacy.load("fr_vmwe")` gives a pipeline with the tagger."""


def load(**options):
    from spacy_vmwe.pipeline.ready import load_ready

    return load_ready(__name__, **options)
