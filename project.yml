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
    description: "UD English EWT, development split"
  - dest: "assets/public/ud-ewt/en_ewt-ud-test.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-test.conllu"
    checksum: "01630da0129f8600ef761dbcfd18b9e2"
    description: "UD English EWT, test split"
  - dest: "assets/public/titles/bestbuy.txt"
    url: "https://raw.githubusercontent.com/tiagopnoliveira/gcp-autocomplete/5debdf99ecb06d282010d7f953cbc475618847c5/dataflow-job/resources/product-names-original.txt"
    checksum: "d43a8078cc9a6049f19e8dd5d5b87f77"
    description: "Real product titles"
  - dest: "assets/public/titles/esci.csv"
    url: "https://raw.githubusercontent.com/Ratansairohith/Query-Product-Ranking-Product-Classification/faa14bca314cf849f2a499f21d83afea02b35162/data/training_set_fraction.csv"
    checksum: "e1b16bf4e9de3d1b9331e20bad90197f"
    description: "Real product titles"
  - dest: "assets/public/titles/livostyle.parquet"
    url: "https://raw.githubusercontent.com/arturayupov/womens-fashion-catalog-open-data/528758ec3bca3e9345aa2a8321c406f3e45741ee/data/products.parquet"
    checksum: "518844bff8614eee54f14426faad8f78"
    description: "Real product titles"
  - dest: "assets/public/titles/thelook.parquet"
    url: "https://raw.githubusercontent.com/malloydata/malloy-samples/bff195e8c4e615c88312490be08bf26d71992115/data/products.parquet"
    checksum: "dd1ad43ae8cff4a8ce40bce6ade071ce"
    description: "Real product titles"
  - dest: "assets/public/titles/usda-branded.csv"
    url: "https://raw.githubusercontent.com/lesteven/sampleData/e38401701edce40ae11d3e0cf4eac554c0043ded/Products.csv"
    checksum: "f8c7bd313e03b6ee76f5eeb8486093a8"
    description: "Real product titles"
  - dest: "assets/public/titles/wands-1.jsonl"
    url: "https://raw.githubusercontent.com/JibanKumar-cloud/ai-multimodal-product-intelligence/8e3272c69304050d153b1b273b971f060de943f8/data/processed/train_multimodal.jsonl"
    checksum: "7d84f81ce49103cc7e5e923ee34d695a"
    description: "Real product titles"
  - dest: "assets/public/titles/wands-2.jsonl"
    url: "https://raw.githubusercontent.com/JibanKumar-cloud/ai-multimodal-product-intelligence/8e3272c69304050d153b1b273b971f060de943f8/data/processed/val.jsonl"
    checksum: "d008cea1e56c292bdfe6a9edfd6abf7e"
    description: "Real product titles"
  - dest: "assets/public/titles/wands-3.jsonl"
    url: "https://raw.githubusercontent.com/JibanKumar-cloud/ai-multimodal-product-intelligence/8e3272c69304050d153b1b273b971f060de943f8/data/processed/test.jsonl"
    checksum: "20bc46d1494b98af2ca4afde49b56d71"
    description: "Real product titles"
  - dest: "assets/public/oa-mine/train.jsonl"
    url: "https://raw.githubusercontent.com/wbsg-uni-mannheim/ExtractGPT/3f96461b28bd3f0c8ac7c479d595969a9b77d0ab/data/processed_datasets/oa-mine/train.jsonl"
    checksum: "f78a37369b5cc526100d191848430956"
    description: "OA-Mine (Zhang et al. 2022)"
  - dest: "assets/public/oa-mine/test.jsonl"
    url: "https://raw.githubusercontent.com/wbsg-uni-mannheim/ExtractGPT/3f96461b28bd3f0c8ac7c479d595969a9b77d0ab/data/processed_datasets/oa-mine/test.jsonl"
    checksum: "25551adfa2662fa8963a8d2f0de2e1a4"
    description: "OA-Mine (Zhang et al. 2022)"
  - dest: "assets/public/evaluation-only/ae-110k-small.jsonl"
    url: "https://raw.githubusercontent.com/wbsg-uni-mannheim/ExtractGPT/3f96461b28bd3f0c8ac7c479d595969a9b77d0ab/data/processed_datasets/ae-110k/train_0.2.jsonl"
    checksum: "0998881b75ee5fc2095089a6db6a0b4e"
    description: "AE-110k (Xu et al. 2019), for scoring only"
  - dest: "assets/public/evaluation-only/ae-110k-large.jsonl"
    url: "https://raw.githubusercontent.com/wbsg-uni-mannheim/ExtractGPT/3f96461b28bd3f0c8ac7c479d595969a9b77d0ab/data/processed_datasets/ae-110k/train.jsonl"
    checksum: "d9dbaab1784d3af4c2154edd171fb375"
    description: "AE-110k (Xu et al. 2019), for scoring only"
  - dest: "assets/public/evaluation-only/wdc-pave-small.jsonl"
    url: "https://raw.githubusercontent.com/wbsg-uni-mannheim/wdc-pave/66a4cfd75087353d05471ae452a1a4a1fc9075af/data/processed_datasets/wdc_with_all_attributes/train.jsonl"
    checksum: "25946e292204f5baa9f69fb59a2d0381"
    description: "WDC-PAVE (Brinkmann et al. 2024), for scoring only"
  - dest: "assets/public/evaluation-only/wdc-pave-large.jsonl"
    url: "https://raw.githubusercontent.com/wbsg-uni-mannheim/wdc-pave/66a4cfd75087353d05471ae452a1a4a1fc9075af/data/processed_datasets/wdc_with_all_attributes/train_large.jsonl"
    checksum: "2ff68d20aaab6602ac592a73dbba6491"
    description: "WDC-PAVE (Brinkmann et al. 2024), for scoring only"
  - dest: "assets/public/dmaste/beauty-train.txt"
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/train.txt"
    checksum: "cd0f85a10d0431d3c8c543c9d8763655"
    description: "DMASTE (Xu et al. 2023)"
  - dest: "assets/public/dmaste/electronics-train.txt"
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/train.txt"
    checksum: "21bd620d6ed67601df57fd08b1604a52"
    description: "DMASTE (Xu et al. 2023)"
  - dest: "assets/public/dmaste/fashion-train.txt"
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/train.txt"
    checksum: "386c3046ef9192ef31c84f2daca6bf96"
    description: "DMASTE (Xu et al. 2023)"
  - dest: "assets/public/dmaste/home-train.txt"
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/train.txt"
    checksum: "df9b7ef18d85226dbd5462824cdf095e"
    description: "DMASTE (Xu et al. 2023)"
  - dest: "assets/public/dmaste/beauty-dev.txt"
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/dev.txt"
    checksum: "13184bd5a1912620d09665cad43d7f34"
    description: "DMASTE (Xu et al. 2023)"
  - dest: "assets/public/dmaste/electronics-dev.txt"
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/dev.txt"
    checksum: "01b1a976947955326260ce2f4a339d0f"
    description: "DMASTE (Xu et al. 2023)"
  - dest: "assets/public/dmaste/fashion-dev.txt"
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/dev.txt"
    checksum: "de47ba73f330a9f16731da0576cd657a"
    description: "DMASTE (Xu et al. 2023)"
  - dest: "assets/public/dmaste/home-dev.txt"
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/dev.txt"
    checksum: "258fb0d32eb327222f5306d14892fb68"
    description: "DMASTE (Xu et al. 2023)"
  - dest: "assets/public/dmaste/grocery-dev.txt"
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/grocery/dev.txt"
    checksum: "7f9a054d617846660971819890adbcab"
    description: "DMASTE (Xu et al. 2023)"
  - dest: "assets/public/dmaste/pet-dev.txt"
    url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/pet/dev.txt"
    checksum: "bade34e6d3fb39e240b6f84483bfdcfe"
    description: "DMASTE (Xu et al. 2023)"
  - dest: "assets/public/tasteset/TASTEset.csv"
    url: "https://raw.githubusercontent.com/taisti/TASTEset-2.0/adf9da58737c891559e779658a7ce2b98f805657/data/TASTEset.csv"
    checksum: "5ed5fe6a5c22e1b1eb77eaa9fa104865"
    description: "TASTEset"
  - dest: "assets/public/shopify/en-categories.txt"
    url: "https://raw.githubusercontent.com/Dong1207/product-taxonomy-main/1f8953b681012124dd5aef640be8120a2b58123c/dist/en/categories.txt"
    checksum: "2d8f28c1466c9a8babe7f545a24137bc"
    description: "Shopify's product taxonomy"
  - dest: "assets/public/shopify/en-attribute_values.txt"
    url: "https://raw.githubusercontent.com/Dong1207/product-taxonomy-main/1f8953b681012124dd5aef640be8120a2b58123c/dist/en/attribute_values.txt"
    checksum: "53125dd3e2652741243ad16b8c3790b3"
    description: "Shopify's product taxonomy"
  - dest: "assets/public/shopify/it-categories.txt"
    url: "https://raw.githubusercontent.com/Dong1207/product-taxonomy-main/1f8953b681012124dd5aef640be8120a2b58123c/dist/it/categories.txt"
    checksum: "e5eeaebe36cc42ca4dc84a3f31bb6b35"
    description: "Shopify's product taxonomy"
  - dest: "assets/public/shopify/it-attribute_values.txt"
    url: "https://raw.githubusercontent.com/Dong1207/product-taxonomy-main/1f8953b681012124dd5aef640be8120a2b58123c/dist/it/attribute_values.txt"
    checksum: "819b1e2d2d44b6b186ee53dd356f1cef"
    description: "Shopify's product taxonomy"
  - dest: "assets/public/lexicons/color-names.csv"
    url: "https://raw.githubusercontent.com/meodai/color-names/bc533465ab1db99a8488aef478fa44e2aa5d7849/src/colornames.csv"
    checksum: "ddb32a95aa6ce658f588d33ef94a19da"
    description: "Colour names (meodai/color-names)"
  - dest: "assets/public/evaluation-only/google-taxonomy.txt"
    url: "https://raw.githubusercontent.com/paulvollmer/google-product-taxonomy-data/a8ae4b4500184110a22bb7f76f45a873501da4a4/data/taxonomy-with-ids.en-US.txt"
    checksum: "8914f9e931dcf1004a2f52ed922b9e4b"
    description: "Google's category file, for a test of its format"
  - dest: "assets/public/ud-italian/it_markit-ud-train.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-MarkIT/b01ee41ef48d6bca6bb392a79367a0f5b6ca3780/it_markit-ud-train.conllu"
    checksum: "b8e78e7e950951d0dd2c92b31307ab3b"
    description: "UD Italian MarkIT"
  - dest: "assets/public/ud-italian/it_markit-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-MarkIT/b01ee41ef48d6bca6bb392a79367a0f5b6ca3780/it_markit-ud-dev.conllu"
    checksum: "0e225757d2f0020e8f067f82d8e9e2f2"
    description: "UD Italian MarkIT"
  - dest: "assets/public/ud-italian/it_markit-ud-test.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-MarkIT/b01ee41ef48d6bca6bb392a79367a0f5b6ca3780/it_markit-ud-test.conllu"
    checksum: "4da9376aec461fd07f8348d05fe3e7a4"
    description: "UD Italian MarkIT"
  - dest: "assets/public/ud-italian/it_pud-ud-test.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-PUD/71d932aa096368331ba2fd9bc906ec8dd853da8e/it_pud-ud-test.conllu"
    checksum: "35144215b1bc2b73fd95afc01b7bca8a"
    description: "UD Italian PUD, for scoring only"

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
    - release-lists
    - release-teacher
    - release-parses
    - release-attributes-en
    - release-attributes-it
    - release-attributes-finish
    - release-heads-en
    - release-heads-it
    - release-categories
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
      - "python -m scripts.release.words.english"
      - "python -m scripts.release.words.italian"
    deps:
      - "assets/glossary"
      - "assets/heads/it"
      - "assets/inventories"
      - "scripts/release/words"
      - "scripts/teachers.py"
      - "spacy_attr/words"
    outputs:
      - "spacy_attr/lang/en/words.npz"
      - "spacy_attr/lang/it/words.npz"

  - name: "release-lists"
    help: "Write the facets' small tables, and the texts that fine-tuning rehearses"
    script:
      - "python -m scripts.release.units"
      - "python -m scripts.release.inflections"
      - "python -m scripts.release.hues"
      - "python -m scripts.release.opposites"
      - "python -m scripts.release.rehearsal"
    deps:
      - "assets/heads"
      - "assets/written"
      - "scripts/release"
      - "spacy_attr/lang/en/words.npz"
      - "spacy_attr/lang/it/words.npz"
    outputs:
      - "spacy_attr/facets/units.json"
      - "spacy_attr/lang/en/hues.tsv"
      - "spacy_attr/lang/en/plurals.tsv"
      - "spacy_attr/lang/en/rehearsal-titles.txt"

  - name: "release-teacher"
    help: "Fine-tune the teachers, and mark real titles and made-up queries with them"
    script:
      - "python -m scripts.release.teacher.titles train"
      - "python -m scripts.release.teacher.titles mark"
      - "python -m scripts.release.teacher.titles complete"
      - "python -m scripts.release.teacher.queries"
    deps:
      - "assets/labels"
      - "assets/written"
      - "scripts/data"
      - "scripts/release/teacher"
    outputs:
      - "cache/teacher"

  - name: "release-parses"
    help: "Parse the prose that the finder learns from"
    script:
      - "python -m scripts.data.parses"
    deps:
      - "assets/pairs"
      - "scripts/data"
    outputs:
      - "cache/parses"

  - name: "release-attributes-en"
    help: "Train and bundle the English selector"
    script:
      - "python -m scripts.release.selector.train en"
    deps:
      - "assets/attributes"
      - "assets/inventories"
      - "assets/labels"
      - "assets/written"
      - "scripts/data"
      - "cache/parses"
      - "cache/teacher"
      - "configs/attributes-release.cfg"
      - "scripts/release/selector"
      - "spacy_attr/attributes"
      - "spacy_attr/layers"
      - "spacy_attr/lang/en/words.npz"
    outputs:
      - "spacy_attr/lang/en/attributes.npz"

  - name: "release-attributes-it"
    help: "Train and bundle the Italian selector, starting from the English one"
    script:
      - "python -m scripts.release.selector.train it"
    deps:
      - "assets/glossary"
      - "assets/inventories"
      - "assets/labels"
      - "assets/written"
      - "scripts/data"
      - "configs/attributes-release.cfg"
      - "scripts/release/english_start.py"
      - "scripts/release/selector"
      - "spacy_attr/lang/en/attributes.npz"
      - "spacy_attr/lang/it/words.npz"
    outputs:
      - "spacy_attr/lang/it/attributes.npz"

  # It starts from the bundled English weights, and overwrites them.
  - name: "release-attributes-finish"
    help: "Train the English selector briefly, with stacked adjectives and shared predicates"
    script:
      - "python -m scripts.release.selector.train en-finish"
    deps:
      - "cache/parses"
      - "cache/teacher"
      - "configs/attributes-release.cfg"
      - "scripts/data"
      - "scripts/release/english_start.py"
      - "scripts/release/selector"
    outputs:
      - "spacy_attr/lang/en/attributes.npz"

  - name: "release-heads-en"
    help: "Train and bundle the English tagger"
    script:
      - "python -m scripts.release.tagger.corpus en"
      - >-
        python -m spacy train configs/heads-release.cfg --output training/release/heads-en
        --paths.corpus corpus/heads/en
      - "python -m scripts.release.tagger.bundle training/release/heads-en/model-last"
      - >-
        python -m spacy train configs/heads-release.cfg --output training/release/heads-en-finished
        --paths.corpus corpus/heads/en --paths.train corpus/heads/en/finish.txt
        --components.head_noun_tagger.weights bundled --training.max_steps 1000
        --training.eval_frequency 1000 --training.optimizer.learn_rate.initial_rate 0.0015
      - "python -m scripts.release.tagger.bundle training/release/heads-en-finished/model-last"
    deps:
      - "assets/heads"
      - "assets/labels"
      - "assets/written"
      - "scripts/data"
      - "cache/teacher"
      - "configs/heads-release.cfg"
      - "scripts/release/tagger"
      - "spacy_attr/heads"
      - "spacy_attr/layers"
      - "spacy_attr/lang/en/words.npz"
    outputs:
      - "spacy_attr/lang/en/heads.npz"

  - name: "release-heads-it"
    help: "Train and bundle the Italian tagger"
    script:
      - "python -m scripts.release.tagger.corpus it"
      - >-
        python -m spacy train configs/heads-release.cfg --output training/release/heads-it
        --nlp.lang it --paths.corpus corpus/heads/it --training.max_steps 2500
        --training.eval_frequency 2500 --training.optimizer.L2 0.4
      - "python -m scripts.release.tagger.bundle training/release/heads-it/model-last"
    deps:
      - "assets/heads"
      - "assets/labels"
      - "assets/written"
      - "scripts/data"
      - "configs/heads-release.cfg"
      - "scripts/release/tagger"
      - "spacy_attr/heads"
      - "spacy_attr/layers"
      - "spacy_attr/lang/it/words.npz"
    outputs:
      - "spacy_attr/lang/it/heads.npz"

  - name: "release-categories"
    help: "Train and bundle the categorizers"
    script:
      - "python -m scripts.release.categorizer.train en"
      - "python -m scripts.release.categorizer.train it"
    deps:
      - "assets/labels"
      - "assets/written"
      - "scripts/data"
      - "cache/teacher"
      - "scripts/release/categorizer"
      - "scripts/release/english_start.py"
      - "spacy_attr/categories"
      - "spacy_attr/lang/en/words.npz"
      - "spacy_attr/lang/it/words.npz"
    outputs:
      - "spacy_attr/lang/en/categories.npz"
      - "spacy_attr/lang/it/categories.npz"

  - name: "release-cards"
    help: "Score the bundled models, and write their cards"
    script:
      - "python -m scripts.release.selector.evaluate en"
      - "python -m scripts.release.selector.evaluate it"
      - "python -m scripts.release.selector.score_trained ae-110k wdc-pave oa-mine"
      - "python -m scripts.release.selector.card"
      - "python -m scripts.release.tagger.evaluate"
      - "python -m scripts.release.tagger.curve"
      - "python -m scripts.release.tagger.card"
      - "python -m scripts.release.categorizer.evaluate"
      - "python -m scripts.release.categorizer.card"
    deps:
      - "scripts"
      - "spacy_attr/lang/en/attributes.npz"
      - "spacy_attr/lang/it/attributes.npz"
      - "spacy_attr/lang/en/heads.npz"
      - "spacy_attr/lang/it/heads.npz"
      - "spacy_attr/lang/en/categories.npz"
      - "spacy_attr/lang/it/categories.npz"
    outputs:
      - "spacy_attr/lang/en/attributes.md"
      - "spacy_attr/lang/it/attributes.md"
      - "spacy_attr/lang/en/heads.md"
      - "spacy_attr/lang/it/heads.md"
      - "spacy_attr/lang/en/categories.md"
      - "spacy_attr/lang/it/categories.md"

  - name: "closed-track"
    help: "Train and score HeiPLAS's closed track, which is not bundled"
    script:
      - "python -m scripts.release.selector.closed"
    deps:
      - "configs/attributes-closed.cfg"
      - "scripts/release/selector/closed.py"
    outputs:
      - "metrics/attributes-closed.json"

  - name: "benchmark"
    help: "Time the pipes and the command beside their peers"
    script:
      - "python -m scripts.benchmark"
      - "python -m scripts.command.speed"
    outputs: ["metrics/speed.json"]
    no_skip: true
