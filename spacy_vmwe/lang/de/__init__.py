"""German."""

from ..defaults import Lang, Relations


class German(Lang):
    joins_particles = True
    verb_last = True
    relations = Relations(
        "spaCy's German",
        distinctive="sb nk oa mo svp pd oc cj mnr",
        conjuncts="cj",
        relative_clauses="rc",
        subjects="sb",
        objects="oa",
        particles="svp",
        small_modifiers="mo op",
    )


LANG = German()
