title: "Verbal multiword expressions"
description: >-
  Train, score and package a spacy-vmwe pipeline on a PARSEME corpus, repeat the papers'
  experiments, and run the benchmarks. With no variables and no download, the main workflows use a
  small model-labelled English sample. The manual is ../docs/project.md.

# Write paths with forward slashes, on Windows too: weasel cannot substitute a backslash.
vars:
  edition: "1.1"
  language: "EN"
  # A folder with train.cupt, and perhaps dev.cupt and test.cupt. Empty: the downloaded assets.
  corpus: ""
  # Empty: finder if the model will see parses, else bigru.
  recipe: ""
  encoder: ""
  # For raw text, one of these: a spaCy pipeline, or a folder of .conllu files to train one from.
  base: ""
  treebank: ""
  # More options for `spacy-vmwe train`, without their dashes: "forms-only seed=1".
  options: ""
  split: "test"
  name: "vmwe"
  version: "0.1.0"
  # The experiments and benchmarks read these.
  corpora: "../../shared/corpora"
  wordnet: "/usr/share/wordnet"
  seeds: 3
  sections: ""

assets:
  - dest: "assets/${vars.edition}/${vars.language}/train.cupt"
    url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master/${vars.edition}/${vars.language}/train.cupt"
    description: "PARSEME training data. Licences differ by language: see the README beside it."
  - dest: "assets/${vars.edition}/${vars.language}/dev.cupt"
    url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master/${vars.edition}/${vars.language}/dev.cupt"
    description: "Development data. Some languages, such as English in 1.1, have none."
  - dest: "assets/${vars.edition}/${vars.language}/test.cupt"
    url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master/${vars.edition}/${vars.language}/test.cupt"
    description: "Test data."

workflows:
  train: [convert, base, fit]
  evaluate: [convert, base, fit, score]
  package: [convert, base, fit, wheel]
  all: [convert, base, fit, score, wheel]
  irish-paper: [sweep, labelling, single-tokens]
  english: [english-build, english-score]
  language: [language-trial, language-build]
  benchmark:
    - accuracy-bigru
    - accuracy-finder
    - accuracy-transformer
    - accuracy-best
    - veyn
    - vpc
    - english-score
    - speed

# A variable that may be empty or hold a space is quoted, as a word of its own: on Windows,
# --name="a b" would be split at the space.
commands:
  - name: convert
    help: "Verify the corpus and convert it to DocBin"
    script:
      - 'python -m scripts.convert ${vars.language} ${vars.edition} "${vars.corpus}"'

  - name: base
    help: "Given a treebank, train a morphologizer, lemmatizer and parser"
    script:
      - 'python -m scripts.base ${vars.language} "${vars.treebank}"'
    deps:
      - "corpus/${vars.language}"

  - name: fit
    help: "Train the recipe"
    script:
      - >-
        python -m scripts.train ${vars.language} --recipe "${vars.recipe}"
        --encoder "${vars.encoder}" --base "${vars.base}" --treebank "${vars.treebank}"
        -- "${vars.options}"
    deps:
      - "corpus/${vars.language}"
      - "training/${vars.language}/base"
    outputs:
      - "training/${vars.language}/model"

  - name: score
    help: "Write the official PARSEME report, and a page of the mistakes"
    script:
      - "python -m scripts.score ${vars.language} ${vars.edition} ${vars.split}"
    deps:
      - "training/${vars.language}/model"

  - name: wheel
    help: "Build wheels of the pipeline and of spacy-vmwe in packages/"
    script:
      - "python -m scripts.package ${vars.language} ${vars.name} ${vars.version}"
    deps:
      - "training/${vars.language}/model"

  - name: sweep
    help: "Walsh et al. (2022): vary epochs, batch size, learning rate, tuned layers and seed"
    script:
      - 'python -m experiments.sweep "${vars.corpora}" --recipe "${vars.recipe}" --encoder "${vars.encoder}" -- "${vars.options}"'

  - name: labelling
    help: "Walsh et al. (2022), Table 3: three labelling schemes by five data settings"
    script:
      - 'python -m experiments.labelling "${vars.corpora}" --recipe "${vars.recipe}" --encoder "${vars.encoder}" --seeds ${vars.seeds} -- "${vars.options}"'

  - name: single-tokens
    help: "Walsh et al. (2022): what removing single-token predictions gains"
    script:
      - 'python -m experiments.single_tokens "${vars.corpora}" --recipe "${vars.recipe}" --encoder "${vars.encoder}" --seeds ${vars.seeds} -- "${vars.options}"'

  - name: veyn
    help: "Zampieri et al. (2018), Table 1: four settings of the veyn recipe"
    script:
      - 'python -m experiments.veyn "${vars.corpora}"'

  - name: vpc
    help: "Nagy and Vincze (2014): the VPCTagger experiments on Wiki50"
    script:
      - 'python -m experiments.vpc "${vars.corpora}" "${vars.wordnet}"'

  - name: accuracy-bigru
    help: "Test scores of the bigru recipe in four languages"
    script:
      - 'python -m benchmarks.accuracy "${vars.corpora}" bigru GA,EN,FA,HR --track default --seeds ${vars.seeds}'

  - name: accuracy-finder
    help: "Test scores of the finder recipe in ten languages"
    script:
      - 'python -m benchmarks.accuracy "${vars.corpora}" finder GA,EN,FA,HR,DE-1.2,IT,EU,HU --seeds ${vars.seeds}'
      - 'python -m benchmarks.accuracy "${vars.corpora}" finder DE,FR,PL --track default --seeds 1'

  - name: accuracy-transformer
    help: "Test scores of the transformer recipe in Irish, in each number format"
    script:
      - 'python -m benchmarks.precision "${vars.corpora}"'

  - name: accuracy-best
    help: "Test scores of the best recipe in eight languages"
    script:
      - 'python -m benchmarks.accuracy "${vars.corpora}" best GA,FA,HR --track default --track open --seeds ${vars.seeds}'
      - 'python -m benchmarks.accuracy "${vars.corpora}" best EN --track default --seeds ${vars.seeds} --encoder FacebookAI/roberta-base'
      - 'python -m benchmarks.accuracy "${vars.corpora}" best DE-1.2,IT,EU,HU --track default --track open --seeds 1'

  - name: english-build
    help: "Rebuild the built-in English weights"
    script:
      - 'python -m english.build "${vars.corpora}" "${vars.wordnet}"'

  - name: english-score
    help: "Score the built-in English models"
    script:
      - 'python -m english.score "${vars.corpora}"'

  - name: language-trial
    help: "Train a language's weights without its dev data, and score them on it"
    script:
      - 'python -m languages.build "${vars.corpora}" ${vars.language} --trial'

  - name: language-build
    help: "Train and score a language's weights, and write its package in ../languages"
    script:
      - 'python -m languages.build "${vars.corpora}" ${vars.language}'

  - name: speed
    help: "Time each component and command, beside the targets"
    script:
      - 'python -m benchmarks.speed "${vars.corpora}" ${vars.sections}'
