"""Training on words alone, in a language whose base forms we know."""

import spacy

from spacy_vmwe import expressions
from spacy_vmwe.training.pipeline import train_pipeline

# Their first letters differ too, so only a base form links them.
SEEN, UNSEEN = ["nimmt", "nehmen", "nimmst"], "nahm"
SUBJECTS = ["Anna", "Paul", "Jeder", "Keiner", "Man", "Wer", "Ute", "Jan", "Eva", "Max"]


def test_a_form_that_training_never_saw_is_found_by_its_base(tmp_path):
    rows = ["# global.columns = FORM PARSEME:MWE"]
    for subject in SUBJECTS:
        for verb in *SEEN, "sieht", "hörte", "mag", "kennt", "sah", "fand":
            first, second = ("1:LVC.full", "1") if verb in SEEN else ("*", "*")
            rows.append(f"{subject}\t*\n{verb}\t{first}\nPlatz\t{second}\n.\t*\n")
    (corpus := tmp_path / "train.cupt").write_text("\n".join(rows) + "\n", "utf-8")
    settings = {"corpora.forms_only": True, "training.max_steps": 80}
    train_pipeline([corpus], corpus, "de", "bigru", overrides=settings).to_disk(tmp_path / "model")
    docs = spacy.load(tmp_path / "model").pipe([f"Anna {UNSEEN} Platz.", "Anna malte Platz."])
    assert [[e.text for e in expressions(doc)] for doc in docs] == [["nahm Platz"], []]
