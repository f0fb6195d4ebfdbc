"""Table 1 of Zampieri et al. (2018): four settings of the `veyn` recipe, scored on dev."""

from common.runs import arguments, parseme, train_and_score, write_table
from common.steps import run

# The scheme, whether embeddings are pre-initialised, and the paper's MWE- and token-based F1.
SETTINGS = {
    "BIO": ("bio", False, {"FA": (65.04, 78.25), "HR": (18.00, 40.69)}),
    "IO+cat": ("io+cat", False, {"FA": (58.72, 76.61), "HR": (13.98, 40.02)}),
    "BIO+cat": ("bio+cat", False, {"FA": (67.46, 75.99), "HR": (19.46, 31.01)}),
    "BIO+cat+PI": ("bio+cat", True, {"FA": (65.30, 73.72), "HR": (22.44, 41.43)}),
}


def main() -> None:
    corpora = arguments(__doc__).parse_args().corpora
    rows = []
    for language in ("FA", "HR"):
        for name, (scheme, word2vec, paper) in SETTINGS.items():
            overrides = {
                "components.vmwe_tagger.scheme": scheme,
                "components.vmwe_tagger.model.tok2vec.embed.word2vec": word2vec,
                # Dev is what is scored, so keep the last epoch and not the best.
                "training.eval_frequency": 1_000_000,
            }
            scores = train_and_score("veyn", language, parseme(corpora, language), overrides, "dev")
            mwe, token = paper[language]
            rows.append([language, name, scores["f"], mwe, scores["token_f"], token])
    write_table("veyn", ["Language", "Setting", "MWE F1", "Paper", "Token F1", "Paper"], rows)


if __name__ == "__main__":
    run(main)
