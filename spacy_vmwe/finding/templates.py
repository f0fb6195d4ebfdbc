"""Which features a finder uses.

A template joins atoms with spaces, and is absent if one of them is. An atom is a property of a
role (`v.lemma`; see `roles`), of the whole candidate (`shape`), or of a counted template:
`pair:rate` is how often the candidates that agree on `pair` were expressions in training.
`outline` is the members' word classes and how they hang together, and `shape` adds the
relations' labels. `v/*` stands for each dependent of the verb in turn.
"""

COUNTED = {
    "entry": "lemmas",
    "placed": "lemmas outline",
    "stems": "stems",
    "verb": "v.lemma outline",
    "root": "v.stem outline",
    "noun": "n.lemma",
    "small": "p.lemma outline",
    "pair": "v.stem n.lemma",
    "link": "v.stem p.lemma",
    "frame": "n.lemma p.lemma",
    "form": "shape",
}


def _listed(text: str) -> list[str]:
    return [template.strip() for template in text.replace("\n", ",").split(",") if template.strip()]


GENERAL = {
    "structure": _listed("""
        outline, shape, size, gap, gap outline, shape order, outline order, outline n.distance
        outline p.distance, shape n.distance, shape p.distance, outline commas, outline verbs
        n.path, p.path, r.path, n.path n.distance, p.path p.distance, outline v.pos, outline v.dep
        outline n.pos, outline p.pos, outline g.pos, outline g.dep, outline object, shape object
    """),
    "lexical": _listed("""
        lemmas, forms, stems, lemmas shape, lemmas gap, v.lemma, v.lemma outline, v.lemma shape
        v.stem, v.stem outline, v.stem n.path, n.lemma, n.lemma outline, n.form, p.lemma
        p.lemma outline, p.lemma p.path, p.lemma p.distance, r.lemma, r.lemma r.path
        v.lemma n.lemma, v.lemma p.lemma, v.stem p.lemma, n.lemma p.lemma, v.lemma r.lemma
        n.pos n.distance, v.lemma n.pos n.distance, v.lemma outline object
        lemmas object, p.lemma outline object
    """),
    "spelling": _listed("""
        n.suffix2 outline, n.suffix3, n.suffix4, v.stem n.suffix3, n.stem, v.suffix2 outline
        v.suffix3 outline, v.prefix2 outline, v.prefix4 outline, n.case, v.case
    """),
    "morphology": _listed("""
        v.morph outline, n.morph outline, p.morph outline, r.morph, g.morph p.lemma, v.tag outline
        n.tag outline, p.tag outline, v.tag n.path
    """),
    "context": _listed("""
        v/*.dep outline, v/*.dep v.stem outline, v/*.dep v/*.lemma, v/*.lemma lemmas
        n/*.dep outline, n/*.dep n/*.pos, n/*.lemma outline, n/*.lemma v.stem, p/*.dep
        g.lemma outline, g.lemma lemmas, o.lemma outline, o.pos outline, s.pos outline
        h.lemma outline, p+1.pos outline, p+1.lemma p.lemma, p-1.pos outline, n-1.lemma outline
        n+1.lemma outline, n+1.pos outline, v+1.pos outline, v-1.lemma outline
        n-1.pos outline, v-1.pos outline, v+1.lemma outline, n-1.lemma n.lemma, v.form n.pos
    """),
    "counts": _listed("""
        entry:count, entry:rate, entry:count entry:rate, entry:rate outline, entry:count shape
        entry:rate gap, noun:rate n.distance, entry:count form:rate, placed:rate
        stems:rate, verb:rate, verb:count
        root:rate, root:rate outline, noun:rate, noun:count, noun:rate root:rate, small:rate
        pair:rate outline, link:rate outline, frame:rate, frame:count outline, form:rate
        form:rate root:rate, rival, rival entry:count, rival outline, within, within outline
    """),
    "resources": _listed("""
        listed, listed outline, listed shape, listed gap, listed size, listed entry:rate
        listed p.path p.distance, listed n.path, n.sense outline, n.sense v.lemma, v.sense outline
        v.sense p.lemma, g.sense p.lemma, g.sense lemmas, o.sense lemmas
    """),
}

# The groups of Nagy and Vincze (2014). Each opens with the paper's own features.
VPC = {
    "orthographic": _listed("""
        adjacent, p.initial, gap, p.distance, commas, verbs, p.suffix2, v.suffix2, v.case, p.case
    """),
    "lexical": _listed("""
        v.frequent, p.particle, listed, p.lemma, v.lemma, lemmas, p.lemma listed, entry:rate
        entry:count entry:rate, verb:rate, small:rate, listed entry:rate, listed p.particle
    """),
    "syntactic": _listed("""
        p.dep, p.path, p.pos, p.tag, p.tag p.dep, v.tag, v.pos, v.dep, object, p.path object
        p/*.dep, v/*.dep p.path, g.pos p.path, p.path p.distance
    """),
    "semantic": _listed("""
        v.motion, p.direction, v.motion p.direction, v.sense, v.sense p.direction
    """),
    "contextual": _listed("""
        o.pronoun, s.sense, o.sense, g.sense, g.lemma, p+1.pos, p+1.lemma, p-1.pos, v-1.pos
    """),
    # A conjunction is dropped with either of its groups.
    "lexical syntactic": _listed("""
        p.lemma p.path, listed p.path, lemmas p.path, listed p.path object, entry:rate p.path
        p.lemma p.path object, v.lemma p.path, p.lemma p.tag, lemmas v.tag
    """),
    "lexical orthographic": _listed("listed adjacent, p.lemma p.distance, listed p.lemma adjacent"),
    "lexical semantic": _listed("v.sense p.lemma, v.motion listed, v.motion p.lemma"),
    "lexical contextual": _listed("p.lemma p+1.pos, p.lemma p+1.lemma, p.lemma g.sense"),
}

# Without a parse, word order and the ends of words have to say more.
UNPARSED = _listed("""
    n.prefix4, v.stem n.prefix4, n.prefix4 n.distance, n.suffix2 n.distance, v.stem n.distance
    n+1.suffix2 n.distance, n-1.suffix2 n.distance, v-1.suffix2 n.distance, n.suffix2 v.stem
    n.prefix4 n.suffix2, start:rate, start:count, start:rate n.distance, starts:rate
    starts:count starts:rate, starts:rate n.distance
""")
COUNTED_UNPARSED = {"start": "n.prefix4", "starts": "v.stem n.prefix4"}

# So specific that they can carry a correction to a trained model, and little else.
IN_CONTEXT = _listed("""
    forms v-1.form v+1.form, forms v+1.form p+1.form, forms v+1.form n+1.form
""")

FEATURE_SETS = {"general": GENERAL, "vpc": VPC}


def chosen_templates(feature_set: str, without: list[str]) -> list[str]:
    groups = FEATURE_SETS[feature_set]
    return [t for name, group in groups.items() if not {*name.split()} & {*without} for t in group]
