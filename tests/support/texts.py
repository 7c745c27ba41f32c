"""Texts for the tests, all model-written."""

import random

HARBOUR = (
    "The council approved a new harbour wall on Tuesday. "
    "Storms have broken the old harbour wall three times since 2019. "
    "Fishing crews say that storms cost them forty working days last winter. "
    "A local choir will tour Norway in June. "
    "The new wall will shelter the fishing fleet from winter storms. "
    "Engineers expect the work to take two years. "
    "The council will pay for the wall with a coastal grant."
)
VINEYARD = (
    "Late frost damaged vines across the valley. "
    "Growers lit candles between the vines to hold off the frost. "
    "The valley expects half its usual harvest. "
    "Wine prices may rise after the small harvest."
)
VOCABULARY = (
    "anchor basket copper dragon engine falcon garden hammer island jacket kitten ladder "
    "magnet napkin orchard pepper quartz rabbit saddle tunnel violin walnut yogurt zipper"
).split()
_NOISE_TOKENS = [
    *"the and of Mr. U.S. e.g. approx. 3.5 42 1. (a) Figure NASA (OS) don't".split(),
    *". . . , , ! ? ... : ; - -- * # \" ' “ ” « » ( ) [ ] 。 ， ！".split(),
    *"图书馆 学生 поезд Поезд مرحبا नमस्ते 😀 é e\u0301 \u200b \ufeff \x00 \x07".split(" "),
    *["\n", "\n", "\n\n", "\r\n", "  ", "\t", "\xa0", "\u2028", "http://example.org/a.b"],
]


def make_word_lists(seed, count=12):
    """Return `count` seeded lists of `VOCABULARY` words, which have distinct stems."""
    rng = random.Random(seed)
    return [rng.choices(VOCABULARY, k=rng.randint(5, 10)) for _ in range(count)]


def join_word_lists(sentences):
    """Return a text with one sentence for each list of words."""
    return " ".join(" ".join(words).capitalize() + "." for words in sentences)


def make_noisy_text(seed):
    """Return a seeded text of 0 to 150 tokens, with irregular punctuation, scripts and spacing."""
    rng = random.Random(seed)
    pieces = []
    for _ in range(rng.choice([0, 1, 2, 5, 20, 60, 150])):
        piece = rng.choice(_NOISE_TOKENS if rng.random() < 0.4 else VOCABULARY)
        piece = piece.capitalize() if rng.random() < 0.25 else piece
        pieces.append(piece + rng.choice(["", " ", " ", " ", " ", ". "]))
    return "".join(pieces)


_CODE_POINT_RANGES = [
    (0, 0x20), (0x20, 0x7F), (0x61, 0x7B), (0x7F, 0x250), (0x300, 0x370), (0x400, 0x700),
    (0x900, 0xE80), (0x2000, 0x2C00), (0x3000, 0x3100), (0x4E00, 0x4E40), (0xD7F0, 0xE010),
    (0xFB00, 0x10000), (0x1F300, 0x1F650), (0, 0x110000),
]  # fmt: skip


def make_unicode_text(seed):
    """Return a noisy text with random code points, including controls and lone surrogates."""
    rng = random.Random(seed)
    pieces = list(make_noisy_text(seed))
    for _ in range(rng.choice([1, 3, 10, 40])):
        code_point_range = rng.choice(_CODE_POINT_RANGES)
        run = "".join(
            chr(rng.randrange(*code_point_range)) for _ in range(rng.choice([1, 1, 2, 8]))
        )
        pieces.insert(
            rng.randint(0, len(pieces)), rng.choice(["", " "]) + run + rng.choice(["", " "])
        )
    return "".join(pieces)
