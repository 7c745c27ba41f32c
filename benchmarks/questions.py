"""Write the peers' output for the prepared questions into peers/, for the score step.

    pip install --no-deps headroom-ai==0.42.0
    python -m benchmarks.questions

The cross-encoder needs the extra "neural", and runs on English only. Output that is already in
peers/ is not recomputed.
"""

from functools import partial

from spacy_summ.evaluation.corpora import read_manifest
from spacy_summ.evaluation.doc_conversion import convert_records
from spacy_summ.evaluation.question_budgets import get_share_budgets
from spacy_summ.evaluation.records import Record, read_records
from spacy_summ.evaluation.workflow import MANIFEST_PATH, PREPARED_DIRECTORY
from spacy_summ.pipeline.options import Budget

from . import peers
from .quality import call_timed, fill_budget, get_plain_text, write_peer_outputs

HEADROOM_SEARCH_STEPS = 10


def run_headroom(record: Record, budget: Budget) -> tuple[list[str], float]:
    """Binary-search for the largest ratio at which headroom stays within `budget`.

    The time is that of one call. If no ratio fits, the shortest output is truncated.
    """
    text = get_plain_text(record)
    compress = partial(call_timed, peers.compress_with_headroom, text, record.query)
    low, high = 0.0, 1.0
    for _ in range(HEADROOM_SEARCH_STEPS):
        ratio = (low + high) / 2
        low, high = (ratio, high) if len(compress(ratio)[0]) <= budget.amount else (low, ratio)
    output, ms = compress(low)
    return output[: budget.amount].splitlines(), ms


def rank_sentences(record_json: str) -> list[str]:
    """Rank with the cross-encoder. The record is JSON because `call_timed` hashes arguments."""
    record = Record.model_validate_json(record_json)
    [doc] = convert_records([record])
    return peers.rank_with_cross_encoder([sent.text.strip() for sent in doc.sents], record.query)


def run_cross_encoder(record: Record, budget: Budget) -> tuple[list[str], float]:
    ranking, ms = call_timed(rank_sentences, record.model_dump_json())
    return fill_budget(ranking, get_plain_text(record), budget), ms


def main() -> None:
    for name, corpus in read_manifest(MANIFEST_PATH).items():
        path = PREPARED_DIRECTORY / f"{name}.jsonl"
        if corpus.genre == "questions" and path.exists():
            requests = [
                (record, share.compute_budget(record.documents, record.language))
                for record in read_records(path)
                for share in get_share_budgets(corpus.lang)
            ]
            write_peer_outputs("headroom", run_headroom, name, requests)
            if corpus.lang == "en":
                write_peer_outputs("cross-encoder", run_cross_encoder, name, requests)


if __name__ == "__main__":
    main()
