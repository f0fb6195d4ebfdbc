# What each language's package learns from. Paths are under the `corpora` folder.
#
# train, dev, test: PARSEME corpora. The package learns from train and dev.
# treebanks, treebank_test: text whose labels come from its trees and the dictionary.
#   The first half of a treebank_test file serves for choosing settings, the second for the card.
# parser: the spaCy pipeline whose parses the finders learn from, and whose word vectors the
#   tagger keeps a part of.

de:
  train: [parseme/1.1/DE/train.cupt]
  dev: parseme/1.1/DE/dev.cupt
  test: parseme/1.1/DE/test.cupt
  parser: de_core_news_md
  particles: true

es:
  train: [parseme/1.1/ES/train.cupt.gz]
  dev: parseme/1.1/ES/dev.cupt.gz
  parser: es_core_news_md

fr:
  train: [parseme/1.1/FR/train.cupt.gz]
  dev: parseme/1.1/FR/dev.cupt
  test: parseme/1.1/FR/test.cupt
  parser: fr_core_news_md

ga:
  train: [parseme/1.2/GA/train.cupt]
  dev: parseme/1.2/GA/dev.cupt
  test: parseme/1.2/GA/test.cupt
  treebanks: [ud/ga/ga_idt-ud-train.conllu.gz, ud/ga/ga_idt-ud-dev.conllu.gz, ud/ga/ga_idt-ud-test.conllu.gz]

it:
  train: [parseme/1.1/IT/train.cupt.gz]
  dev: parseme/1.1/IT/dev.cupt.gz
  parser: it_core_news_md

nl:
  treebanks: [ud/nl/lassysmall-train.conllu.gz, ud/nl/lassysmall-dev.conllu.gz]
  treebank_test: [ud/nl/alpino-dev.conllu.gz, ud/nl/lassysmall-test.conllu.gz]
  parser: nl_core_news_md
  particles: true

pl:
  train: [parseme/1.1/PL/train.cupt]
  dev: parseme/1.1/PL/dev.cupt
  test: parseme/1.1/PL/test.cupt
  parser: pl_core_news_md

pt:
  train: [parseme/1.1/PT/train.cupt.gz]
  dev: parseme/1.1/PT/dev.cupt.gz
  parser: pt_core_news_md

sv:
  train: [parseme/1.0/SV/train.parsemetsv.gz, parseme/1.0/SV/test.parsemetsv.gz]
  treebanks: [ud/sv/talbanken-dev.conllu.gz]
  treebank_test: [ud/sv/pud.conllu.gz]
  parser: sv_core_news_md
  particles: true
