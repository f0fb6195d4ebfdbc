"""German."""

from ..defaults import Lang, Relations


class German(Lang):
    joins_particles = True
    verb_last = True
    relations = Relations(
        "spaCy's German",
        """ac adc ag ams app avc cc cd cj cm cp cvc da dep dm ep ju mnr mo ng nk nmc oa oc og op par
        pd pg ph pm pnc punct rc re ROOT rs sb sbp svp uc vo""",
        {"conjuncts": "cj", "relative_clauses": "rc", "subjects": "sb", "objects": "oa"}
        | {"particles": "svp", "small_modifiers": "mo op"},
    )


LANG = German()
