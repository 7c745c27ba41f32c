# The hooks run the tools of the active virtual environment (the `lint` extra), without a network.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix --force-exclude
        language: system
        types: [python]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: system
        types_or: [python, markdown]
        require_serial: true
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        files: ^(spacy_summ/.*\.py|pyproject\.toml)$
        pass_filenames: false
