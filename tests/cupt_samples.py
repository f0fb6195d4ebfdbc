"""Small invented corpora, model-labelled, and helpers to build more."""

from hypothesis import HealthCheck, settings

from spacy_vmwe.corpus.cupt import parse_cupt

HEADER = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)


def tabbed(text):
    """Rows are written here with spaces between their cells."""
    lines = text.splitlines(keepends=True)
    return "".join(line if line.startswith("#") else line.replace(" ", "\t") for line in lines)


def parse(text):
    return list(parse_cupt(text.splitlines(keepends=True), "sample.cupt"))


def short(*sentences, columns="FORM PARSEME:MWE"):
    """Cupt text from sentences such as "gave/1:VID it/* up/1"."""
    blocks = ["".join(w.replace("/", "\t") + "\n" for w in each.split()) for each in sentences]
    return f"# global.columns = {columns}\n" + "".join(block + "\n" for block in blocks)


PARSEMETSV = tabbed("""\
1 She _ _
2 gave _ 1:VPC
3 up nsp 1
4 . _ _

# sentid: 2
1 Zoé _ _
2 fait _ 1:ID
3-4 du _ _
3 de _ 1
4 le _ 1
5 bruit _ 1

1 # _ _

""")

SAMPLE = HEADER + tabbed("""\
# source_sent_id = . . s1
# text = She gave it up.
1 She she PRON PRP Case=Nom 2 nsubj _ _ *
2 gave give VERB VBD Tense=Past 0 root _ _ 1:VPC.full
3 it it PRON PRP _ 2 obj _ _ *
4 up up ADP RP _ 2 compound:prt _ SpaceAfter=No 1
5 . . PUNCT . _ 2 punct _ _ *

# source_sent_id = . . s2
# text = Zoé fait du bruit
1 Zoé Zoé PROPN _ _ 2 nsubj _ _ *
2 fait faire VERB _ _ 0 root _ _ 1:VID
3-4 du _ _ _ _ _ _ _ _ *
3 de de ADP _ _ 5 case _ _ 1
4 le le DET _ _ 5 det _ _ 1
5 bruit bruit NOUN _ _ 2 obj _ _ 1

# source_sent_id = . . s3
# text = We took walks, they naps
1 We we PRON _ _ 2 nsubj _ _ *
2 took take VERB _ _ 0 root _ _ 7:LVC.full;3:LVC.full
3 walks walk NOUN _ _ 2 obj _ SpaceAfter=No 3
4 , , PUNCT _ _ 0 root _ _ *
5 they they PRON _ _ 2 conj _ _ *
5.1 took take VERB _ _ _ _ 2:conj _ *
6 naps nap NOUN _ _ 5 orphan _ _ 7

""")
