import csv
import io
import pickle
from pathlib import Path

import pytest
from document_forms import FORMS

from spacy_vmwe.output.passage import Highlight, Passage
from spacy_vmwe.output.word_list import WordList, uses_in

OWN = "--phrases phrases.txt --only-phrases"
STORY = ["Give it up! She made a decision.", "After a long and tiring day he finally gave up."]


def corpus(*sentences):
    """Each word is `form`, or `form/code` if it is in an expression."""
    blocks = (
        "".join(
            f"{n}\t{form}\t{code or '*'}\n"
            for n, (form, _, code) in enumerate((word.partition("/") for word in each.split()), 1)
        )
        for each in sentences
    )
    return "# global.columns = ID FORM PARSEME:MWE\n" + "\n".join(blocks) + "\n"


def rows(output):
    return list(csv.DictReader(io.StringIO(output)))


@pytest.mark.parametrize("form", FORMS)
def test_any_document_is_listed_by_headword(form, succeed):
    Path(f"a.{form}").write_text(FORMS[form](STORY))
    first, second = rows(succeed(f"lexicon a.{form} --format csv"))
    assert "stop trying" in first.pop("meaning")
    assert first == {
        "headword": "give up",
        "category": "VPC.full",
        "count": "2",
        "variants": "give up; gave up",
        "example": STORY[1],
    }
    assert (second["headword"], second["count"]) == ("make a decision", "1")


def test_two_processes_give_the_same_page(succeed):
    Path("a.txt").write_text("".join(f"On day {n} she gave it up.\n\n" for n in range(2000)))
    page = succeed(f"lexicon a.txt {OWN} --format html")
    assert page == succeed(f"lexicon a.txt {OWN} --format html --n-process 2")
    assert "the first 50 of 2,000 uses" in page and page.count("<li") == 50


def test_an_annotated_corpus_is_taken_as_it_stands_with_its_slips(succeed):
    text = corpus(
        "We give/1:VPC.full it up/1",
        "They give/1:VPC.full up/1 and make a decision",
        "You give/1:VID up/1",
        "I give that up",
        "I give it to him up north",
        "I give/1:NotMWE up/1",
    )
    (row,) = rows(succeed("lexicon - --format csv", input=text))
    assert (row["headword"], row["category"], row["count"]) == ("give up", "VPC.full", "3")
    assert succeed("lexicon -", input=text).partition("Likely slips\n")[2].splitlines() == [
        "give up: marked VPC.full twice, marked VID once",
        "    standard input, line 15: You [give] [up]",
        "give up: marked VPC.full twice, left unmarked once",
        "    standard input, line 19: I [give] that [up]",
    ]
    assert "2 likely slips" in succeed("lexicon - --format html", input=text)


def test_words_that_the_parse_keeps_apart_are_no_slip(succeed):
    def listing(head):
        header = "# global.columns = ID FORM HEAD PARSEME:MWE\n"
        marked = "1\tgive\t0\t1:VPC.full\n2\tup\t1\t1\n\n"
        other = f"1\tgive\t0\t*\n2\tup\t{head}\t*\n3\tnorth\t1\t*\n"
        return succeed("lexicon -", input=header + marked + other)

    assert "left unmarked" in listing(1) and "left unmarked" not in listing(3)


def test_a_corpus_needs_no_model_for_its_language(succeed):
    text = corpus("Er trifft/1:LVC.full eine Entscheidung/1")
    (row,) = rows(succeed("lexicon - --lang de --format csv", input=text))
    assert (row["headword"], row["variants"]) == (
        "eine Entscheidung treffen",
        "trifft Entscheidung",
    )


def test_a_spacy_file_gives_what_its_cupt_does(succeed, refuse):
    succeed("convert gold.cupt a.spacy --spans-key gold")
    listed = succeed("lexicon a.spacy --spans-key gold --format csv")
    assert rows(listed) and listed == succeed("lexicon gold.cupt --format csv")
    assert "span group 'golf'" in refuse("lexicon a.spacy --spans-key golf")


def test_a_blind_corpus_is_tagged(succeed):
    (row,) = rows(succeed(f"lexicon - {OWN} --format csv", input=corpus("I/_ gave/_ up/_")))
    assert row["example"] == "I gave up"


def test_users_text_stays_text(succeed):
    text = corpus("=1+1 <script> \x1b[2J gave/1:<b> up/1")
    assert "\x1b" not in succeed("lexicon -", input=text)
    page = succeed("lexicon - --format html", input=text)
    assert "<script>" not in page and page.count("<b>") == 1
    assert rows(succeed("lexicon - --format csv", input=text))[0]["example"].startswith("'=1+1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gold.cupt --threshold 0.5", "--threshold does nothing here"),
        ("gold.cupt -o words.xlsx", "one of .txt, .csv, .html"),
        ("gold.cupt -o phrases.txt", "not from an earlier run"),
        ("gold.cupt --column text", "--column is for CSV"),
        ("gold.cupt --spans-key other", "needs a .spacy input"),
    ],
)
def test_mistakes_are_refused(arguments, message, refuse):
    assert message in refuse(f"lexicon {arguments}")


def test_an_entry_stops_growing():
    def size(n_uses):
        words = WordList(most_uses=5)
        for number in range(n_uses):
            found = Highlight([(0, 5)], "VID", None, "a", "a", None)
            words.add(*uses_in(Passage(f"{number:05}" + " word" * 1000, [found], {})))
        return len(pickle.dumps(words))

    assert size(300) == size(3000) < 5000
