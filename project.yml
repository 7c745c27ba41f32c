title: spacy_summ
description: |
  Measure the summarizers on public corpora. Run `spacy project run evaluate`, or choose with
  `spacy project run evaluate . --vars.corpora news,acl --vars.budget 20%,30%,40%`.

vars:
  # Names from corpus/manifest.json, separated by commas.
  corpora: all
  # Shipped configs or paths; "all" is each shipped config that needs no trained pipeline,
  # and on questions only default and query.
  configs: all
  # Likewise for keyphrases; "all" is each whose pipeline is installed, and a trained classifier.
  keyphrase_configs: all
  # The maximum number of records per corpus; 0 for all.
  limit: 0
  # Such as 100words, 3sentences, 500chars or 20%; "corpus" is each corpus's budget in the manifest,
  # and on questions a share of the characters.
  budget: corpus
  # The system that the others are tested against.
  baseline: lead

workflows:
  evaluate: [fetch, prepare, score, report]
  train: [train-summarizer, train-ranker, train-fksvm, train-keyphrases]

commands:
  - name: fetch
    help: Fetch the corpora, or find them under $SPACY_SUMM_MIRROR, and write the checksums
    script:
      - "python -m spacy_summ.evaluation fetch-corpora '${vars.corpora}' '${vars.configs}' '${vars.keyphrase_configs}'"
    # It is fast if all corpora are present, and must retry those that failed.
    no_skip: true

  - name: prepare
    help: Convert the test splits to records and DocBins
    script:
      - "python -m spacy_summ.evaluation prepare-corpora ${vars.limit}"
    deps: [assets/corpora.json, assets/code.sha256]
    outputs: [prepared]

  - name: score
    help: Run and score each config and baseline, and any summaries in peers/
    script:
      - "python -m spacy_summ.evaluation score-systems '${vars.configs}' '${vars.keyphrase_configs}' '${vars.budget}' '${vars.baseline}'"
    deps: [prepared, assets/code.sha256, assets/systems.sha256]
    outputs: [results/scores.json]

  - name: report
    help: Print the tables, and write results/report.html, the CSV files and answers.svg
    script:
      - "python -m spacy_summ.evaluation report-scores"
    no_skip: true

  - name: peers
    help: Write the summaries of sumy, summa, pytextrank and lede for the prepared records
    script:
      - "python -m benchmarks.quality --budget '${vars.budget}'"
    no_skip: true

  - name: question-peers
    help: Write the output of headroom and a cross-encoder for the prepared questions
    script:
      - "python -m benchmarks.questions"
    no_skip: true

  - name: train-summarizer
    help: Train learned_summarizer on the training splits, and replace the shipped weights
    script:
      - "python -m spacy_summ.training train-summarizer"

  - name: train-ranker
    help: Train its query ranker likewise, on the English questions
    script:
      - "python -m spacy_summ.training train-ranker"

  - name: train-fksvm
    help: Train fksvm_scorer likewise (needs the extra "train")
    script:
      - "python -m spacy_summ.training train-fksvm"

  - name: train-keyphrases
    help: Train keyphrase_classifier on Inspec, into training/keyphrases (for research use only)
    script:
      - "python -m spacy_summ.training train-keyphrases"

  - name: transfer
    help: Train without each genre in turn, and measure on that genre
    script:
      - "python -m spacy_summ.training evaluate-transfer"
