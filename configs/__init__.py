"""The shipped configs, installed as `spacy_summ.configs`."""
