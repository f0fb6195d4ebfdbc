"""Training on words alone, in a language whose base forms we know."""

import pytest
import spacy

from spacy_vmwe import expressions
from spacy_vmwe.recipes import without_dictionary
from spacy_vmwe.training.pipeline import train_pipeline

SUBJECTS = ["Anna", "Paul", "Jeder", "Keiner", "Man", "Wer", "Ute", "Jan", "Eva", "Max"]
# The last form's first letters differ too, so only a base form links it to the others.
VERBS = {
    "de": ("nimmt nehmen nimmst nahm", "sieht hörte mag kennt sah fand malte"),
    "hu": ("megy megyünk mennek ment", "lát hallott szeret ismer néz talált festett"),
    "hr": ("idem ideš idemo išao", "vidi čuje voli zna gleda nosi slika"),
}


@pytest.mark.parametrize("recipe", ["bigru", "finder"])
@pytest.mark.parametrize("code", VERBS)
def test_a_form_that_training_never_saw_is_found_by_its_base(code, recipe, tmp_path):
    (*seen, unseen), (*plain, other) = map(str.split, VERBS[code])
    rows = ["# global.columns = FORM PARSEME:MWE"]
    for subject in SUBJECTS:
        for verb in *seen, *plain:
            first, second = ("1:LVC.full", "1") if verb in seen else ("*", "*")
            rows.append(f"{subject}\t*\n{verb}\t{first}\nPlatz\t{second}\n.\t*\n")
    (corpus := tmp_path / "train.cupt").write_text("\n".join(rows) + "\n", "utf-8")
    settings = without_dictionary(recipe) | {"training.max_steps": 80}
    train_pipeline([corpus], corpus, code, recipe, overrides=settings).to_disk(tmp_path / "model")
    docs = spacy.load(tmp_path / "model").pipe([f"Anna {unseen} Platz.", f"Anna {other} Platz."])
    assert [[e.text for e in expressions(doc)] for doc in docs] == [[f"{unseen} Platz"], []]
