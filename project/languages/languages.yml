# What each language's package learns from. Paths are under the `corpora` folder.
#
# train, dev, test: PARSEME corpora. The package learns from train and dev.
# treebanks, treebank_test: text whose labels come from its trees and the dictionary.
#   The first half of a treebank_test file serves for choosing settings, the second for the card.
# parser: the spaCy pipeline whose parses the finders learn from, and whose word vectors the
#   tagger keeps a part of.
# particles: whether the language has particle verbs, and so a vpc_finder.
# threshold: of 0.3, 0.4 and 0.5, the best on the dev data. The default is 0.4.
# credits: rows of the model card's table.

de:
  train: [parseme/1.1/DE/train.cupt]
  dev: parseme/1.1/DE/dev.cupt
  test: parseme/1.1/DE/test.cupt
  parser: de_core_news_md
  particles: true
  parser_licence: MIT
  licence: CC BY-NC-SA 4.0
  example: Sie ruft ihre Mutter an und trifft eine Entscheidung.
  credits:
    - "PARSEME 1.1 German: dev, and a rebuilt copy of train | Fabienne Cap, Glorianna Jagfeld, Timm Lichte and Rafael Ehren | Expressions CC BY 4.0; the rest CC BY-NC-SA 3.0 US"

es:
  train: [parseme/1.1/ES/train.cupt.gz]
  dev: parseme/1.1/ES/dev.cupt.gz
  parser: es_core_news_md
  parser_licence: GPL 3
  licence: CC BY-NC-SA 4.0, and GPL 3 in part
  example: Me di cuenta del error.
  credits:
    - "PARSEME 1.1 Spanish: dev, and a rebuilt copy of train | Cristina Aceta, Héctor Martínez Alonso and Carla Parra Escartín | Expressions CC BY 4.0; the rest CC BY 4.0, GPL 3 and CC BY-NC-SA 3.0 US"

fr:
  train: [parseme/1.1/FR/train.cupt.gz]
  dev: parseme/1.1/FR/dev.cupt
  test: parseme/1.1/FR/test.cupt
  parser: fr_core_news_md
  parser_licence: LGPL-LR
  licence: CC BY-NC-SA 4.0, and LGPL-LR in part
  example: Je me suis rendu compte du problème.
  credits:
    - "PARSEME 1.1 French: dev, and a rebuilt copy of train | Marie Candito, Mathieu Constant, Caroline Pasquer, Yannick Parmentier, Carlos Ramisch and Jean-Yves Antoine | Expressions CC BY 4.0; the rest CC BY-NC-SA 4.0 and LGPL-LR"

ga:
  train: [parseme/1.2/GA/train.cupt]
  dev: parseme/1.2/GA/dev.cupt
  test: parseme/1.2/GA/test.cupt
  treebanks: [ud/ga/ga_idt-ud-train.conllu.gz, ud/ga/ga_idt-ud-dev.conllu.gz, ud/ga/ga_idt-ud-test.conllu.gz]
  threshold: 0.3
  licence: CC BY-SA 4.0
  example: Rinne mé iarracht agus d'éirigh liom.
  credits:
    - "PARSEME 1.2 Irish: train and dev | Abigail Walsh, Teresa Lynn and Jennifer Foster | Expressions CC BY 4.0; the rest CC BY-SA 3.0"
    - "UD Irish IDT 2.6, without PARSEME's test sentences | Teresa Lynn, Jennifer Foster and colleagues | CC BY-SA 3.0"

it:
  train: [parseme/1.1/IT/train.cupt.gz]
  dev: parseme/1.1/IT/dev.cupt.gz
  parser: it_core_news_md
  parser_licence: CC BY-NC-SA 3.0
  threshold: 0.3
  licence: CC BY-NC-SA 4.0
  example: Non mi sono accorto di niente.
  credits:
    - "PARSEME 1.1 Italian: dev, and a rebuilt copy of train | Johanna Monti, Valeria Caruso, Maria Pia di Buono, Antonio Pascucci, Annalisa Raffone, Anna Riccio and Federico Sangati | CC BY-NC-SA 4.0"

nl:
  treebanks: [ud/nl/lassysmall-train.conllu.gz, ud/nl/lassysmall-dev.conllu.gz]
  treebank_test: [ud/nl/alpino-dev.conllu.gz, ud/nl/lassysmall-test.conllu.gz]
  parser: nl_core_news_md
  particles: true
  parser_licence: CC BY-SA 4.0
  licence: CC BY-SA 4.0
  example: Ik bel je morgen op.
  credits:
    - "UD Dutch LassySmall: train and dev | Gosse Bouma and Gertjan van Noord | CC BY-SA 4.0"

pl:
  train: [parseme/1.1/PL/train.cupt]
  dev: parseme/1.1/PL/dev.cupt
  test: parseme/1.1/PL/test.cupt
  parser: pl_core_news_md
  parser_licence: GPL 3
  licence: GPL 3
  example: Wziąłem udział w biegu.
  credits:
    - "PARSEME 1.1 Polish: dev, and a rebuilt copy of train | Agata Savary, on the corpora that its README names | Expressions CC BY 4.0; the rest GPL 3 and CC BY-SA 4.0"

pt:
  train: [parseme/1.1/PT/train.cupt.gz]
  dev: parseme/1.1/PT/dev.cupt.gz
  parser: pt_core_news_md
  parser_licence: CC BY-SA 4.0
  licence: CC BY-NC-SA 4.0
  example: Tomei uma decisão e não me arrependo.
  credits:
    - "PARSEME 1.1 Portuguese: rebuilt copies of train and dev | Helena Caseli, Silvio Cordeiro, Carlos Ramisch, Renata Ramisch, Aline Villavicencio and Leonardo Zilio | CC BY-NC-SA 4.0"

sv:
  train: [parseme/1.0/SV/train.parsemetsv.gz, parseme/1.0/SV/test.parsemetsv.gz]
  treebanks: [ud/sv/talbanken-dev.conllu.gz]
  treebank_test: [ud/sv/pud.conllu.gz]
  parser: sv_core_news_md
  particles: true
  parser_licence: CC BY-SA 4.0
  threshold: 0.3
  licence: CC BY-SA 4.0
  example: Jag tycker inte om att ge upp.
  credits:
    - "PARSEME 1.0 Swedish | Joakim Nivre and Sara Stymne | Expressions CC BY 4.0; the rest CC BY-SA 4.0"
    - "UD Swedish Talbanken: dev | Joakim Nivre, Aaron Smith and Victor Norrman | CC BY-SA 4.0"
