"""The experiments of Nagy and Vincze (2014) on Wiki50, behind en_core_web_md.

Ten folds by article. An expression that no candidate matches counts as missed.
"""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from spacy.tokens import Doc

from common.runs import arguments, remembered, write_table
from common.steps import run
from spacy_vmwe.core.files import read_lines
from spacy_vmwe.finding.suggesters import ParticleSuggester
from spacy_vmwe.scoring.measures import Counts
from spacy_vmwe.text.words import Words
from spacy_vmwe.training.loop import fit, our_component

from .vpc_data import Wiki50, gold_of, percentages

FOLDS = 10
# The paper's F1 without each group of features.
ABLATION = {"semantic": 75.22, "orthographic": 73.54, "syntactic": 77.6, "lexical": 72.41}
ABLATION["contextual"] = 80.16
Pairs = set[tuple[int, ...]]


def edge_types(wiki: Wiki50) -> None:
    """Table 2: the relation that links each verb to its particle."""
    found: Counter[str] = Counter()
    for example in wiki.examples:
        for indices in gold_of(example):
            tokens = [example.predicted[i] for i in indices]
            linked = [
                token.dep_ for token in tokens if token.head != token and token.head in tokens
            ]
            label = linked[0] if linked else "none"
            found[label if label in ("prt", "prep", "advmod", "none") else "other"] += 1
    paper = {"prt": 58.16, "prep": 23.94, "advmod": 14.32, "other": 0.22, "none": 3.36}
    rows = [[edge, found[edge], 100 * found[edge] / found.total(), paper[edge]] for edge in paper]
    write_table("vpc-edges", ["Edge", "VPCs", "%", "Paper (Bohnet's parser) %"], rows)


def score_rule(wiki: Wiki50, rule: Callable[[Doc], Pairs]) -> list[float]:
    counts = Counts()
    for example in wiki.examples:
        found, gold = rule(example.predicted), gold_of(example)
        counts.add(len(found & gold), len(found), len(gold))
    return percentages(counts)


def rules(vpc_list: Path) -> dict[str, Callable[[Doc], Pairs]]:
    listed = {line.strip().lower() for line in read_lines(vpc_list)}

    def lookup(doc: Doc) -> Pairs:
        pairs = ParticleSuggester(neighbours=False)(Words([doc]), False)[0]
        return {(v, p) for v, p in pairs if f"{doc[v].lemma_} {doc[p].lower_}" in listed}

    def pos_rule(doc: Doc) -> Pairs:
        verbs = [token for token in doc[:-1] if token.pos_ == "VERB"]
        return {(v.i, p.i) for v in verbs for p in doc[v.i + 1 : v.i + 3] if p.tag_ == "RP"}

    def prt(doc: Doc) -> Pairs:
        return {tuple(sorted((t.head.i, t.i))) for t in doc if t.dep_ == "prt"}

    return {"Dictionary lookup": lookup, "POS rule": pos_rule, "The parser's prt": prt}


def cross_validate(wiki: Wiki50, seed: int, without: list[str], rivals: bool = False) -> dict:
    """rivals: also train scikit-learn's classifiers on the finder's candidates and features."""
    counts = {"vpc_finder": Counts()}
    for fold in range(FOLDS):
        train, dev, test = wiki.split(fold, FOLDS)
        config = wiki.config({"system.seed": seed, "components.vpc_finder.model.without": without})
        _, best = fit(config, train, dev)
        finder = our_component(fit(config, train + dev, [], steps=best.step)[0])
        finder.threshold = best.calibration.threshold
        for example, found in zip(test, finder.predict(eg.predicted for eg in test)):
            found, gold = {mention.indices for mention in found}, gold_of(example)
            counts["vpc_finder"].add(len(found & gold), len(found), len(gold))
        if rivals:
            for name, result in classic_classifiers(finder, train + dev, test).items():
                counts.setdefault(name, Counts()).add(*result)
    return {name: percentages(each) for name, each in counts.items()}


def classic_classifiers(finder, train: list, test: list) -> dict[str, tuple[int, int, int]]:
    def table(examples: list, is_train: bool) -> tuple[list[dict], np.ndarray]:
        words = Words([example.predicted for example in examples])
        described = finder.describe(words, is_train)
        starts = words.doc_offsets.tolist()
        gold = {tuple(at + i for i in m) for at, eg in zip(starts, examples) for m in gold_of(eg)}
        rows = [dict.fromkeys(keys, 1) for keys in described.keys.tolist()]
        tokens = [tuple(words.token_rows[list(each)].tolist()) for each in described.candidates]
        return rows, np.array([each in gold for each in tokens])

    (train_rows, train_truth), (test_rows, truth) = table(train, True), table(test, False)
    vectorizer = DictVectorizer(sort=False)
    inputs = vectorizer.fit_transform(train_rows), vectorizer.transform(test_rows)
    for matrix in inputs:
        matrix.indices, matrix.indptr = matrix.indices.astype("i"), matrix.indptr.astype("i")
    classifiers = {
        "Decision tree": DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=2, random_state=0
        ),
        "SVM": LinearSVC(C=0.05, random_state=0),
    }
    n_gold = sum(len(gold_of(example)) for example in test)
    found = {
        name: c.fit(inputs[0], train_truth).predict(inputs[1]) for name, c in classifiers.items()
    }
    return {name: (int((f & truth).sum()), int(f.sum()), n_gold) for name, f in found.items()}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("wordnet", help="the folder of WordNet's database")
    args = parser.parse_args()
    wiki = Wiki50(args.corpora, args.wordnet)

    def scored(seed: int, without: list[str]) -> dict:
        rivals = seed == 0 and not without
        return remembered(
            "vpc", [seed, without], lambda: cross_validate(wiki, seed, without, rivals)
        )

    edge_types(wiki)
    seeds = [scored(seed, []) for seed in range(3)]
    scores = {name: score_rule(wiki, rule) for name, rule in rules(wiki.lists["propbank"]).items()}
    scores |= {name: seeds[0][name] for name in ("Decision tree", "SVM")}
    scores["vpc_finder, mean of 3 seeds"] = np.mean(
        [s["vpc_finder"] for s in seeds], axis=0
    ).tolist()
    paper = [35.43, 71.31, 70.36, 81.0, 75.57, ""]
    rows = [[name, *values, figure] for (name, values), figure in zip(scores.items(), paper)]
    write_table("vpc-methods", ["Method", "P", "R", "F1", "Paper's F1"], rows)
    rows = [["nothing", *seeds[0]["vpc_finder"], 81.0]]
    rows += [[group, *scored(0, [group])["vpc_finder"], f1] for group, f1 in ABLATION.items()]
    write_table("vpc-ablation", ["Without", "P", "R", "F1", "Paper's F1"], rows)


if __name__ == "__main__":
    run(main)
