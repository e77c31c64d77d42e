title: "spacy-attr"
description: >
  Train, evaluate and package the two components, and reproduce the two papers behind them.
  docs/workflows.md describes each workflow and variable.

# On Windows, quotes in a command reach its script as text. So no variable is quoted below, and
# a path given as one must have no spaces.
vars:
  # all
  name: "attr"
  version: "0.1.0"
  seed: 0
  attribute_steps: 200
  head_steps: 1000
  # The root baseline's pipeline. `all` goes on without it; `paper` needs it.
  english_parser: "en_core_web_sm"

  # paper
  data: ""  # A local copy of assets/public/. If empty, SPACY_ATTR_DATA or assets/public/ itself.
  vectors: "en_core_web_lg"  # An installed pipeline, or a word2vec, GloVe or fastText file.
  italian_names: "assets/heads/it/recipes.txt"
  italian_sample: 436  # The most names to use; the paper had 436.
  italian_gazetteer: "assets/heads/it"
  italian_parser: "it_core_news_md"
  size: "full"  # "short" only checks that every row runs.
  seeds: 3
  folds: 5
  workers: 2

directories: ["corpus", "metrics", "packages", "training"]

assets:
  - dest: "assets/public/heiplas/HeiPLAS-dev.txt"
    url: "https://raw.githubusercontent.com/Ftohei/bachelorarbeit/fb81dfe7db9c1d3b9cd37b8a1cb2e04a6a80db63/data/HeiPLAS-dev.txt"
    checksum: "75c1aae4823d71cded723bd591634089"
    description: "HeiPLAS, development triples (Hartung 2015)"
  - dest: "assets/public/heiplas/HeiPLAS-test.txt"
    url: "https://raw.githubusercontent.com/Ftohei/bachelorarbeit/fb81dfe7db9c1d3b9cd37b8a1cb2e04a6a80db63/data/HeiPLAS-test.txt"
    checksum: "dd62bfa59faa9542cc273b8425e4e1a1"
    description: "HeiPLAS, test triples (Hartung 2015)"
  - dest: "assets/public/mitchell-lapata/mitchell-lapata-sim-ratings.txt"
    url: "https://raw.githubusercontent.com/Ftohei/bachelorarbeit/fb81dfe7db9c1d3b9cd37b8a1cb2e04a6a80db63/data/mitchell-lapata-sim-ratings.txt"
    checksum: "74459ae211848d3ee55b93dd862fbf9b"
    description: "Phrase similarity ratings (Mitchell and Lapata 2010)"
  - dest: "assets/public/queryner/train.json"
    url: "https://raw.githubusercontent.com/mdfwg/queryner-kd/b91848d902c5eff67bcc8a1143d44a7a612aacbb/data/raw/train.json"
    checksum: "3a4586258c980428316bc4c44846b440"
    description: "QueryNER, training split (Palen-Michel et al. 2024)"
  - dest: "assets/public/queryner/validation.json"
    url: "https://raw.githubusercontent.com/mdfwg/queryner-kd/b91848d902c5eff67bcc8a1143d44a7a612aacbb/data/raw/validation.json"
    checksum: "d6d2a2e0376b90ba9df00276a1d46486"
    description: "QueryNER, validation split"
  - dest: "assets/public/queryner/test.json"
    url: "https://raw.githubusercontent.com/mdfwg/queryner-kd/b91848d902c5eff67bcc8a1143d44a7a612aacbb/data/raw/test.json"
    checksum: "42055bac0e8ea786438dd7206c5d86ef"
    description: "QueryNER, test split"
  - dest: "assets/public/ud-ewt/en_ewt-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-dev.conllu"
    checksum: "cb1da95ff28a449cb9bc286c922e15e1"
    description: "UD English EWT, development split. The papers do not need it."
    extra: true
  - dest: "assets/public/ud-ewt/en_ewt-ud-test.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-test.conllu"
    checksum: "01630da0129f8600ef761dbcfd18b9e2"
    description: "UD English EWT, test split. The papers do not need it."
    extra: true

workflows:
  all:
    - compile
    - convert
    - train-attributes
    - train-heads
    - assemble
    - evaluate
    - package
  paper:
    - compile
    - paper-data
    - paper-vectors
    - paper-hartung
    - paper-queryner
    - paper-italian
    - paper-report
  release:
    - compile
    - release-words
    - release-finder
    - release-attributes
    - release-teacher
    - release-heads-en
    - release-heads-it
    - release-cards

commands:
  # A folder's checksum covers its __pycache__. Were that filled as modules are first imported,
  # each step would change the deps of those before it, and a second run would skip nothing.
  - name: "compile"
    help: "Byte-compile the code, so that its folders can be deps"
    script:
      - "python -m compileall -q spacy_attr scripts"
    deps: ["spacy_attr", "scripts"]
    outputs: ["spacy_attr/__pycache__", "scripts/__pycache__"]

  - name: "convert"
    help: "Convert the labelled English data in assets/ to training and development files"
    script:
      - "python -m scripts.pipeline.convert assets/attributes assets/written assets/heads/en corpus"
    deps:
      - "assets/attributes"
      - "assets/written"
      - "assets/heads/en"
      - "scripts/pipeline/convert.py"
      - "scripts/data"
      - "tests/user_cases.txt"
      - "spacy_attr"
    outputs:
      - "corpus/attributes/train"
      - "corpus/attributes/dev"
      - "corpus/heads/train.spacy"
      - "corpus/heads/dev.spacy"

  - name: "train-attributes"
    help: "Train attribute_selector and its finder from scratch"
    script:
      - >-
        python -m spacy train configs/attributes.cfg --output training/attributes
        --paths.train corpus/attributes/train --paths.dev corpus/attributes/dev
        --components.attribute_selector.inventory general
        --initialize.components.attribute_selector.finder scratch
        --training.batcher.size 1000 --training.optimizer.learn_rate.initial_rate 0.004
        --system.seed ${vars.seed} --training.max_steps ${vars.attribute_steps}
    deps:
      - "configs/attributes.cfg"
      - "corpus/attributes/train"
      - "corpus/attributes/dev"
      - "spacy_attr"
    outputs: ["training/attributes/model-last"]

  - name: "train-heads"
    help: "Train head_noun_tagger from scratch"
    script:
      - >-
        python -m spacy train configs/heads.cfg --output training/heads
        --paths.train corpus/heads/train.spacy --paths.dev corpus/heads/dev.spacy
        --system.seed ${vars.seed} --training.max_steps ${vars.head_steps}
    deps:
      - "configs/heads.cfg"
      - "corpus/heads/train.spacy"
      - "corpus/heads/dev.spacy"
      - "spacy_attr"
    outputs: ["training/heads/model-last"]

  - name: "assemble"
    help: "Join both components in one pipeline"
    script:
      - "python -m spacy assemble configs/pipeline.cfg training/pipeline"
    deps:
      - "configs/pipeline.cfg"
      - "training/attributes/model-last"
      - "training/heads/model-last"
    outputs: ["training/pipeline"]

  - name: "evaluate"
    help: "Score the pipeline beside the baselines"
    script:
      - >-
        python -m scripts.pipeline.evaluate training/pipeline corpus/attributes/dev
        corpus/heads/dev.spacy metrics/all.json --parser=${vars.english_parser}
    deps:
      - "training/pipeline"
      - "corpus/attributes/dev"
      - "corpus/heads/dev.spacy"
      - "scripts/pipeline/evaluate.py"
      - "spacy_attr"
    outputs: ["metrics/all.json"]

  # spaCy's own `--build wheel` downloads a build environment.
  - name: "package"
    help: "Package the pipeline as a wheel"
    script:
      - >-
        python -m spacy package training/pipeline packages --name ${vars.name}
        --version ${vars.version} --build none --force
      - >-
        python -m pip wheel packages/en_${vars.name}-${vars.version} --wheel-dir packages
        --no-deps --no-index --no-build-isolation --no-cache-dir --disable-pip-version-check
    deps: ["training/pipeline"]
    outputs: ["packages/en_${vars.name}-${vars.version}-py3-none-any.whl"]

  # The data's folder is a variable, so it cannot be a dep: this step always runs.
  - name: "paper-data"
    help: "Verify the public data's checksums, and convert it"
    script:
      - "python -m scripts.paper.data --folder=${vars.data}"
    outputs:
      - "corpus/paper/HeiPLAS-dev.txt"
      - "corpus/paper/HeiPLAS-test.txt"
      - "corpus/paper/mitchell-lapata-sim-ratings.txt"
      - "corpus/paper/queryner-train.conll"
      - "corpus/paper/queryner-validation.conll"
      - "corpus/paper/queryner-test.conll"
    no_skip: true

  - name: "paper-vectors"
    help: "Convert the English vectors to a word table"
    script:
      - "python -m scripts.paper.vectors ${vars.vectors} corpus/paper/words.npz"
    deps: ["scripts/paper/vectors.py", "scripts/teachers.py", "spacy_attr/words"]
    outputs: ["corpus/paper/words.npz"]

  - name: "paper-hartung"
    help: "Hartung et al. (2017), experiments 1 to 4"
    script:
      - >-
        python -m scripts.paper.hartung corpus/paper/words.npz metrics/paper/hartung.json
        ${vars.vectors} --size ${vars.size} --seeds ${vars.seeds} --workers ${vars.workers}
    deps:
      - "configs/paper-attributes.cfg"
      - "corpus/paper/HeiPLAS-dev.txt"
      - "corpus/paper/HeiPLAS-test.txt"
      - "corpus/paper/mitchell-lapata-sim-ratings.txt"
      - "corpus/paper/words.npz"
      - "scripts/paper"
      - "spacy_attr"
    outputs: ["metrics/paper/hartung.json"]

  - name: "paper-queryner"
    help: "Magnini et al. (2018), tables 2 and 3, on QueryNER"
    script:
      - >-
        python -m scripts.paper.magnini queryner corpus/paper/words.npz metrics/paper/queryner.json
        ${vars.vectors} --parser=${vars.english_parser}
        --size ${vars.size} --seeds ${vars.seeds} --workers ${vars.workers}
    deps:
      - "configs/paper-heads.cfg"
      - "corpus/paper/queryner-train.conll"
      - "corpus/paper/queryner-test.conll"
      - "corpus/paper/words.npz"
      - "scripts/paper"
      - "spacy_attr"
    outputs: ["metrics/paper/queryner.json"]

  - name: "paper-italian"
    help: "Magnini et al. (2018), tables 2 and 3, by cross-validation on Italian food names"
    script:
      - >-
        python -m scripts.paper.magnini italian ${vars.italian_names} ${vars.italian_gazetteer}
        metrics/paper/italian.json --parser=${vars.italian_parser}
        --sample ${vars.italian_sample} --folds ${vars.folds}
        --size ${vars.size} --seeds ${vars.seeds} --workers ${vars.workers}
    deps:
      # Keep the two variables apart: side by side, interpolation joins them into one path.
      - "${vars.italian_names}"
      - "configs/paper-heads.cfg"
      - "${vars.italian_gazetteer}"
      - "scripts/paper"
      - "spacy_attr"
    outputs: ["metrics/paper/italian.json"]

  - name: "paper-report"
    help: "Write the HTML report, with each table beside the published numbers"
    script:
      - "python -m scripts.report.write html metrics/paper metrics/paper/report.html"
    deps:
      - "metrics/paper/hartung.json"
      - "metrics/paper/queryner.json"
      - "metrics/paper/italian.json"
      - "scripts/report"
    outputs: ["metrics/paper/report.html"]

  - name: "paper-docs"
    help: "Copy the last full run's tables and figures into docs/papers.md"
    script:
      - "python -m scripts.report.write docs metrics/paper docs/papers.md"
    deps:
      - "metrics/paper/hartung.json"
      - "metrics/paper/queryner.json"
      - "metrics/paper/italian.json"
      - "scripts/report"
    outputs: ["docs/papers.md", "docs/figures/subsets.svg", "docs/figures/asta.svg"]

  # The release steps write into spacy_attr/lang/, so they list parts of the package as deps.
  - name: "release-words"
    help: "Build the English and Italian word tables"
    script:
      - "python -m scripts.words.english"
      - "python -m scripts.words.italian"
    deps: ["assets/heads/it", "scripts/teachers.py", "scripts/words", "spacy_attr/words"]
    outputs: ["spacy_attr/lang/en/words.npz", "spacy_attr/lang/it/words.npz"]

  - name: "release-finder"
    help: "Parse the prose with the teacher, and distil the pair finder"
    script:
      - "python -m scripts.finder.parse"
      - "python -m scripts.finder.train"
    deps:
      - "assets/attributes"
      - "assets/heads/en"
      - "assets/pairs"
      - "scripts/finder"
      - "spacy_attr/attributes/finders"
      - "spacy_attr/lang/en/words.npz"
    outputs: ["spacy_attr/lang/en/finder.npz"]

  - name: "release-attributes"
    help: "Train and bundle the attribute selector"
    script:
      - "python -m scripts.attributes.train"
    deps:
      - "assets/attributes"
      - "assets/inventories"
      - "configs/attributes-release.cfg"
      - "scripts/attributes"
      - "spacy_attr/attributes"
      - "spacy_attr/lang/en/words.npz"
    outputs: ["spacy_attr/lang/en/attributes.npz"]

  - name: "release-teacher"
    help: "Fine-tune the English tagger's teacher, and label queries with it"
    script:
      - "python -m scripts.heads.teacher"
    deps: ["assets/heads/en", "scripts/heads", "spacy_attr/lang/en/words.npz"]
    outputs: ["cache/heads/teacher-queries.txt"]

  - name: "release-heads-en"
    help: "Train, calibrate and bundle the English tagger"
    script:
      - "python -m scripts.heads.corpus en"
      - >-
        python -m spacy train configs/heads.cfg --output training/release/heads-en --nlp.lang en
        --paths.train corpus/heads/en/train.txt --paths.dev corpus/heads/en/dev.txt
        --paths.gazetteer corpus/heads/en/gazetteer.txt --paths.lexicon corpus/heads/en/lexicon.txt
        --training.batcher.size 128 --training.max_steps 5000 --training.eval_frequency 1000
      - "python -m scripts.heads.bundle training/release/heads-en/model-last"
    deps:
      - "assets/heads"
      - "cache/heads/teacher-queries.txt"
      - "configs/heads.cfg"
      - "scripts/heads"
      - "spacy_attr/heads"
      - "spacy_attr/lang/en/words.npz"
    outputs: ["spacy_attr/lang/en/heads.npz"]

  - name: "release-heads-it"
    help: "Train, calibrate and bundle the Italian tagger"
    script:
      - "python -m scripts.heads.corpus it"
      - >-
        python -m spacy train configs/heads.cfg --output training/release/heads-it --nlp.lang it
        --paths.train corpus/heads/it/train.txt --paths.dev corpus/heads/it/dev.txt
        --paths.gazetteer corpus/heads/it/gazetteer.txt --paths.lexicon corpus/heads/it/lexicon.txt
        --training.batcher.size 128 --training.max_steps 2000 --training.eval_frequency 500
      - "python -m scripts.heads.bundle training/release/heads-it/model-last"
    deps:
      - "assets/heads"
      - "configs/heads.cfg"
      - "scripts/heads"
      - "spacy_attr/heads"
      - "spacy_attr/lang/it/words.npz"
    outputs: ["spacy_attr/lang/it/heads.npz"]

  - name: "release-cards"
    help: "Score the bundled models and the closed track, and write the model cards"
    script:
      - "python -m scripts.attributes.evaluate"
      - "python -m scripts.attributes.closed"
      - "python -m scripts.attributes.card"
      - "python -m scripts.finder.evaluate"
      - "python -m scripts.finder.card"
      - "python -m scripts.heads.evaluate"
      - "python -m scripts.heads.curve"
      - "python -m scripts.heads.card"
    deps:
      - "configs/attributes-closed.cfg"
      - "scripts"
      - "spacy_attr/lang/en/attributes.npz"
      - "spacy_attr/lang/en/finder.npz"
      - "spacy_attr/lang/en/heads.npz"
      - "spacy_attr/lang/it/heads.npz"
    outputs:
      - "spacy_attr/lang/en/attributes.md"
      - "spacy_attr/lang/en/finder.md"
      - "spacy_attr/lang/en/heads.md"
      - "spacy_attr/lang/it/heads.md"

  - name: "benchmark"
    help: "Time the pipes and the command beside their peers"
    script:
      - "python -m scripts.benchmark"
      - "python -m scripts.command.speed"
    outputs: ["metrics/speed.json"]
    no_skip: true
