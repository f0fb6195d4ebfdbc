import json
import re
from pathlib import Path

import pytest


def test_counts(succeed):
    counts = json.loads(succeed("stats gold.cupt --json"))
    names = ["sentences", "words", "expressions", "discontinuous", "overlapping", "longest_gap"]
    assert [counts[name] for name in names] == [3, 16, 4, 2, 2, 3]
    assert max(counts["ceilings"].values()) == 4 > counts["ceilings"]["iob2"]


@pytest.mark.parametrize("name", ["shards", "shards.cupt"])
def test_every_command_takes_a_folder_of_shards_under_any_name(name, succeed):
    succeed("convert gold.cupt made.spacy --shard-size 2")
    Path("made.spacy").rename(name)
    assert succeed(f"stats {name}") == succeed("stats gold.cupt")
    assert succeed(f"evaluate {name} gold.cupt") == succeed("evaluate gold.cupt gold.cupt")
    succeed(f"convert {name} again.cupt")
    assert Path("again.cupt").read_bytes() == Path("gold.cupt").read_bytes()
    options = "--phrases phrases.txt --only-phrases"
    assert succeed(f"tag {name} {options}") == succeed(f"tag gold.cupt {options}")


def test_table(succeed):
    assert re.search(r"with a gap +4 +50\.0%", succeed("stats gold.cupt gold.cupt"))
