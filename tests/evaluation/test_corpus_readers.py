"""The readers of the Asian news corpora."""

import gzip
import json

from spacy_summ.evaluation.corpus_readers import READERS


def read_example(name, path, content):
    path.write_bytes(content)
    [(split, fields)] = READERS[name]([path])
    assert split == "test"
    return fields["documents"], fields["references"]


def test_news_ja_removes_spaces_and_sources(tmp_path):
    table = (
        "id\tarticle\theadline\n1\tNew York に 橋。  『 橋 』。  新聞 、 2008 年。\t橋 が 完成\n"
    )
    example = read_example("news_ja", tmp_path / "a.tsv.gz", gzip.compress(table.encode()))
    assert example == ("New Yorkに橋。", "橋が完成")


def test_news_ko_restores_periods(tmp_path):
    content = json.dumps({"sentences": ["비가 온다", "춥다"], "summaries": [1]}).encode()
    assert read_example("news_ko", tmp_path / "1.json", content) == ("비가 온다. 춥다.", "춥다.")


def test_news_sea_reads_prompt_and_label(tmp_path):
    content = json.dumps({"id": "a", "label": "Mưa.", "prompts": [{"text": "Trời mưa."}]}).encode()
    assert read_example("news_sea_vi", tmp_path / "a.jsonl", content) == ("Trời mưa.", "Mưa.")
