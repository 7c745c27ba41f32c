"""Pretrained models by name or directory, loaded on first use and shared within a process."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from logging import getLogger
from typing import Any

from ...algorithms.arrays import Floats
from ...errors import MissingDependencyError, require_extra

# Their tokenizers are not thread-safe, and a model uses every core by itself.
_lock = threading.RLock()
# A model that declares no input limit reports a huge one.
_UNLIMITED_LENGTH = 100_000
_DEFAULT_MAX_LENGTH = 512


@contextmanager
def _convert_load_errors(model_name: str) -> Iterator[None]:
    with require_extra("neural", f"the model {model_name}"):
        from transformers.utils import logging

        logging.disable_progress_bar()
        # BART's files trigger this warning, although they already follow its advice.
        logger = getLogger("transformers.generation.configuration_utils")
        logger.addFilter(lambda record: "forced_bos_token_id" not in record.getMessage())
        try:
            yield
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise MissingDependencyError(f"cannot load the model {model_name}: {cause}") from None


@lru_cache(maxsize=2)
def _load_encoder(model_name: str) -> Any:
    with _convert_load_errors(model_name):
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(model_name)


def embed_texts(model_name: str, texts: Sequence[str], *, as_query: bool = False) -> Floats:
    """Return a vector for each of `texts`, encoded as documents or as queries."""
    with _lock:
        encoder = _load_encoder(model_name)
        encode = encoder.encode_query if as_query else encoder.encode_document
        return encode(list(texts), show_progress_bar=False)


@lru_cache(maxsize=2)
def _load_cross_encoder(model_name: str) -> Any:
    with _convert_load_errors(model_name):
        import torch
        from sentence_transformers import CrossEncoder

        return CrossEncoder(model_name, activation_fn=torch.nn.Identity())


def score_pairs(model_name: str, query: str, texts: Sequence[str]) -> Floats:
    """Return a cross-encoder's logit of the relevance of each of `texts` to `query`."""
    with _lock:
        pairs = [(query, text) for text in texts]
        return _load_cross_encoder(model_name).predict(pairs, show_progress_bar=False)


class Seq2SeqModel:
    """A sequence-to-sequence model with its tokenizer."""

    def __init__(self, model_name: str) -> None:
        with _convert_load_errors(model_name):
            import torch
            from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

            self.tokenizer: Any = AutoTokenizer.from_pretrained(model_name)
            self.model: Any = AutoModelForSeq2SeqLM.from_pretrained(model_name)
        self.model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")
        config = self.model.config
        task_parameters = getattr(config, "task_specific_params", None) or {}
        self.prefix: str = task_parameters.get("summarization", {}).get("prefix", "")
        position_count = getattr(config, "max_position_embeddings", _UNLIMITED_LENGTH)
        limit = min(self.tokenizer.model_max_length, position_count)
        self.max_input_tokens: int = limit if limit < _UNLIMITED_LENGTH else _DEFAULT_MAX_LENGTH

    def count_tokens(self, text: str) -> int:
        with _lock:
            return len(self.tokenizer(text, verbose=False).input_ids)

    def generate(self, text: str, min_length: int, max_length: int, beams: int) -> tuple[str, bool]:
        """Return the output for `text`, and whether it was truncated at `max_length` tokens."""
        with _lock:
            [output] = self.model.generate(
                **self.tokenizer(text, return_tensors="pt").to(self.model.device),
                min_length=min_length,
                max_length=max_length,
                num_beams=beams,
                no_repeat_ngram_size=3,
                do_sample=False,
            )
            return self.tokenizer.decode(output, skip_special_tokens=True), len(
                output
            ) >= max_length


_load_seq2seq_model = lru_cache(maxsize=2)(Seq2SeqModel)


def get_seq2seq_model(model_name: str) -> Seq2SeqModel:
    with _lock:
        return _load_seq2seq_model(model_name)
