import json
from pathlib import Path

import pytest
from cupt_samples import PARSEMETSV, parse, tabbed

from spacy_vmwe.running.settings import InputFormat, Settings
from spacy_vmwe.running.sources import Source

TAG = "tag --phrases phrases.txt --only-phrases"
CONLLU = tabbed("1 We we _ _ _ _ _ _ _\n2 gave give _ _ _ _ _ _ _\n3 up up _ _ _ _ _ _ _\n")

TABLES = {
    "conll-2003": "-DOCSTART- -X- -X- O\n\nAnn NNP B-NP B-PER\ngave VBD B-VP O\nup RP B-PRT O\n",
    "entities": "Ann B-per\ngave O\nup O\n. O\n",
    "treetagger": "Ann\tNP\tAnn\ngave\tVVD\tgive\nup\tRP\tup\n",
    "lemmas": "Ann\tann\ngave\tgive\nup\tup\n",
    "csv": "word,tag\nAnn,NNP\ngave,VBD\nup,RP\n",
    "conll-2009": "".join(f"{n}\tword" + "\t_" * 12 + "\n" for n in (1, 2, 3)),
    "conllu without tabs": CONLLU.replace("\t", "  "),
}
PROSE = {
    "short lines": "She gave up .\nHe ran off .\nWe sat down .\n",
    "capitals": "SHE GAVE UP\nHE RAN OFF\nWE SAT DOWN\n",
    "capitals with accents": "ZOÉ A RI\nLÉO A BU\nÉVA A LU\n",
    "pronouns": "Then I gave up\nThen I sat down\nSo I ran off\n",
    "indented": "\tShe gave up.\n\tHe ran off.\n\tWe sat down.\n",
    "a few tabs": "She\tgave up.\nHe ran\toff.\nWe sat down\there.\n",
    "tabs for spaces": "She\tgave\tit\tup.\nHe\tran.\nWe\tsat\tdown.\n",
    "numbered": "1\tShe gave up.\t\t\n2\tHe ran off.\t\t\n3\tWe sat down.\t\t\n",
    "word list": "She\ngave\nup\n.\n",
    "phrase list": "give up\nrun off\nsit down\n",
    "markdown": "# Notes\n\nShe gave up.\n",
    "empty": "",
}


@pytest.mark.parametrize("comments", ["", "\ufeff\n", "# generator = a parser\n# newdoc\n"])
def test_conllu_is_known_by_its_content(comments, succeed):
    Path("parsed.txt").write_bytes((comments + CONLLU).encode())
    for output in succeed(f"{TAG} parsed.txt"), succeed(f"{TAG} -", input=comments + CONLLU):
        assert [mention.indices for mention in parse(output)[0].mentions] == [(1, 2)]


@pytest.mark.parametrize("name", TABLES)
def test_other_tables_of_words_are_refused(name, refuse):
    Path("a.txt").write_text(TABLES[name])
    message = refuse(f"{TAG} a.txt")
    assert "a.txt, line 1: " in message and "--input-format text" in message


def test_a_vertical_file_is_refused_at_its_first_word_unless_it_is_called_text(refuse, succeed):
    Path("a.vrt").write_text(f'<doc id="1">\n<s>\n{TABLES["treetagger"]}</s>\n</doc>\n')
    assert "a.vrt, line 3: " in refuse(f"{TAG} a.vrt")
    assert "VVD" in succeed(f"{TAG} a.vrt --input-format text")


@pytest.mark.parametrize("name", PROSE)
def test_prose_is_text(name, tmp_path):
    (tmp_path / "a.txt").write_bytes(PROSE[name].encode())
    assert Source(str(tmp_path / "a.txt"), Settings()).format == InputFormat.text


def test_parsemetsv_is_tagged_converted_and_scored(succeed):
    Path("a.parsemetsv").write_bytes(PARSEMETSV.encode())
    succeed("convert a.parsemetsv a.cupt")
    succeed("convert a.parsemetsv a.spacy")
    succeed("convert a.spacy again.cupt")
    assert Path("again.cupt").read_bytes() == Path("a.cupt").read_bytes()
    assert json.loads(succeed("stats a.parsemetsv --json"))["categories"] == {"ID": 1, "VPC": 1}
    assert succeed(f"{TAG} a.parsemetsv a.parsemetsv") == succeed(f"{TAG} a.cupt a.cupt")
    succeed(f"{TAG} a.parsemetsv --output found.cupt")
    assert "MWE-based: P=1/1=1.0000 R=1/2=0.5000" in succeed("evaluate a.parsemetsv found.cupt")
