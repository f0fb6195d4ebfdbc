"""Running `spacy package` short of building anything."""

import json
import re
import warnings

from spacy.cli.package import package


def packaged_requirements(model, folder):
    """The names of the distributions that a package of this pipeline would require."""
    with warnings.catch_warnings():
        # spaCy leaves the files that it writes open.
        warnings.simplefilter("ignore", ResourceWarning)
        package(model, folder, name="toy", create_sdist=False)
    meta = json.loads((folder / "xx_toy-0.0.0" / "meta.json").read_text())
    return sorted(re.split("[<>=]", each)[0].replace("_", "-") for each in meta["requirements"])
