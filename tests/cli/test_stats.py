import json
import re


def test_counts(succeed):
    counts = json.loads(succeed("stats gold.cupt --json"))
    names = ["sentences", "words", "expressions", "discontinuous", "overlapping", "longest_gap"]
    assert [counts[name] for name in names] == [3, 16, 4, 2, 2, 3]
    assert max(counts["ceilings"].values()) == 4 > counts["ceilings"]["iob2"]


def test_table(succeed):
    assert re.search(r"with a gap +4 +50\.0%", succeed("stats gold.cupt gold.cupt"))
