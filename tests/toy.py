"""An invented, model-labelled corpus that any component can learn in a second, and its parser."""

from functools import cache

import spacy
from cupt_samples import parse, short
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed
from thinc.api import Adam

from spacy_vmwe import expressions
from spacy_vmwe.corpus.docs import sentence_to_doc

FACTORIES = ["vmwe_tagger", "vmwe_finder", "vpc_finder"]
SUBJECTS = ["She", "He", "We", "They", "You", "I", "Ann", "Bo", "Cy", "Di"]
COLUMNS = "FORM LEMMA UPOS HEAD DEPREL PARSEME:MWE"

# A word is form/lemma/POS/head/relation/MWE, and @ is the subject.
_FRAMES = """
@/2 gave/give/VERB/0/root/1:VPC.full it/it/PRON/2/obj/* up/up/ADP/2/compound:prt/1
@/2 gave/give/VERB/0/root/* it/it/PRON/2/obj/* yesterday/yesterday/ADV/2/advmod/*
@/2 turned/turn/VERB/0/root/1:VPC.full off/off/ADP/2/compound:prt/1 lamps/lamp/NOUN/2/obj/*
@/2 ate/eat/VERB/0/root/1:VPC.semi cakes/cake/NOUN/2/obj/* up/up/ADP/2/compound:prt/1
@/2 ran/run/VERB/0/root/* up/up/ADP/4/case/* hills/hill/NOUN/2/obl/*
@/2 made/make/VERB/0/root/1:LVC.full a/a/DET/4/det/* decision/decision/NOUN/2/obj/1
@/2 made/make/VERB/0/root/* a/a/DET/4/det/* cake/cake/NOUN/2/obj/*
@/2 spilled/spill/VERB/0/root/1:VID the/the/DET/4/det/1 beans/bean/NOUN/2/obj/1
@/2 took/take/VERB/0/root/1:LVC.full;2:LVC.full walks/walk/NOUN/2/obj/1 and/and/CCONJ/5/cc/* \
naps/nap/NOUN/3/conj/2
@/2 slept/sleep/VERB/0/root/*
""".strip().splitlines()


def _sentence(frame, subject):
    verb, rest = frame[2], frame[4:]
    return f"{subject}/{subject}/PRON/{verb}/nsubj/* {rest} ././PUNCT/{verb}/punct/*"


ROWS = [_sentence(frame, subject) for subject in SUBJECTS for frame in _FRAMES]
TEXT = "She gave it up . He made a decision . They ran up hills ."
QUICK = "--training.max_steps 30 --training.eval_frequency 15 --training.optimizer.learn_rate 0.03"
EXPECTED = {
    "vmwe_tagger": ["gave up", "made decision"],
    "vmwe_finder": ["gave up", "made decision"],
    "vpc_finder": ["gave up"],
}


def cupt(rows=ROWS, parsed=True):
    if parsed:
        return short(*rows, columns=COLUMNS)
    cells = [[word.split("/") for word in row.split()] for row in rows]
    return short(*(" ".join(f"{word[0]}/{word[-1]}" for word in row) for row in cells))


def parsed_doc(vocab, row, spans_key=None):
    return sentence_to_doc(vocab, parse(cupt([row]))[0], spans_key=spans_key)


_PARSES = {tuple(s.words[1:]): s for s in parse(cupt())}


@Language.component("toy_parser", assigns=["token.lemma", "token.pos", "token.dep"])
def toy_parser(doc):
    """Give the corpus's sentences their trees, whatever the subject. Other words are roots."""
    words = [token for token in doc if not token.is_space]
    for token in doc:
        token.lemma_, token.pos_, token.dep_ = token.text, "X", "ROOT"
        if token.is_space and token.i:
            token.head, token.dep_ = token.nbor(-1), "dep"
    forms = tuple(token.text for token in words)
    for rest, sentence in _PARSES.items():
        for at in (at for at in range(len(forms)) if forms[at + 1 : at + 1 + len(rest)] == rest):
            for token, model in zip(words[at:], sentence_to_doc(doc.vocab, sentence)):
                token.lemma_ = model.lemma_ if model.i else token.text
                token.pos_, token.dep_ = model.pos_, model.dep_
                token.head = words[at + model.head.i]
    return doc


def examples(nlp, rows=ROWS, key="vmwe", parsed=True):
    """Under the key "vpc", only the particle verbs are gold."""
    made = []
    for sentence in parse(cupt(rows, parsed)):
        reference = sentence_to_doc(nlp.vocab, sentence, spans_key=key)
        if key == "vpc":
            reference.spans[key] = [s for s in reference.spans[key] if "VPC" in s.label_]
        made.append(Example(sentence_to_doc(nlp.vocab, sentence, spans_key=None), reference))
    return made


def learn(nlp, data, steps=40, initialize=True, rate=0.02):
    """Train on all the data at once, and return each step's losses."""
    fix_random_seed(0)
    if initialize:
        nlp.initialize(lambda: data)
    optimizer = Adam(rate)
    return [nlp.update(data, sgd=optimizer) for _ in range(steps)]


def gradient_size(pipe):
    nodes = pipe.model.walk()
    return sum(abs(node.get_grad(name)).sum() for node in nodes for name in node.grad_names)


def blank(factory, **config):
    """A pipeline of one component, in a language without built-in weights."""
    nlp = spacy.blank("xx")
    return nlp, nlp.add_pipe(factory, config=config)


@cache
def _weights(factory):
    nlp, pipe = blank(factory)
    learn(nlp, examples(nlp, key=pipe.spans_key))
    return pipe.to_bytes()


def trained(factory, **config):
    """A fresh copy of the trained component, behind the parser."""
    nlp, pipe = blank(factory, **config)
    nlp.add_pipe("toy_parser", first=True)
    return nlp, pipe.from_bytes(_weights(factory))


def found(doc, key="vmwe"):
    return [expression.text for expression in expressions(doc, key)]


def scored(doc, key="vmwe"):
    return [(e.text, e.category, e.score) for e in expressions(doc, key)]


def bare(nlp, text):
    return Doc(nlp.vocab, words=text.split())
