"""The fields that a language module can set."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


def split_words(text: str) -> frozenset[str]:
    """Return the set of whitespace-separated words in `text`."""
    return frozenset(text.split())


def compile_cues(**alternatives: str) -> dict[str, re.Pattern[str]]:
    """Compile each of `alternatives` to match whole words in any case."""
    return {
        name: re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])", re.IGNORECASE)
        for name, pattern in alternatives.items()
    }


@dataclass(frozen=True, kw_only=True)
class LanguageData:
    """The word lists and special cases of one language. Every field is optional.

    Words are in lowercase, without a final period.
    """

    #: The name of the Snowball stemmer, if it is not the language code.
    stemmer: str | None = None

    #: Matches the stop words that spaCy's list lacks.
    stop_word_pattern: re.Pattern[str] | None = None
    #: Words of spaCy's stop list that are often nouns or parts of nouns.
    content_words: frozenset[str] = frozenset()
    #: Whether "I" is the capital of "ı", and "İ" that of "i".
    has_dotless_i: bool = False

    # Tokenization
    #: Whether a config that names no tokenizer gets `WordTokenizer` in place of spaCy's default.
    uses_word_tokenizer: bool = False
    #: Splits a text into strings for spaCy's rules and lists of words, for `WordTokenizer`.
    word_splitter: Callable[[str], list[str | list[str]]] | None = None
    #: A subclass of the language's own spaCy tokenizer, to replace it in the built-in pipelines.
    tokenizer_class: type | None = None
    #: Whether spaCy's suffix or infix rules can match between two ASCII letters.
    has_affixes_between_letters: bool = False
    #: Prefixes that spaCy splits off a word of ASCII letters.
    letter_prefixes: tuple[str, ...] = ()
    #: Whether spaCy's default tokenizer makes a token of each character.
    has_character_tokens: bool = False

    # Sentence boundaries
    #: Abbreviations whose period never ends a sentence, such as "Dr.".
    non_final_abbreviations: frozenset[str] = frozenset()
    #: Abbreviations whose period ends a sentence only before a capitalized stop word, in
    #: addition to those that sentencex knows.
    abbreviations: frozenset[str] = frozenset()
    #: Whether "3rd" is written "3.".
    has_dotted_ordinals: bool = False

    # References to the previous sentence
    #: Words that refer to the previous sentence when they start a sentence: "He", "However".
    anaphoric_words: frozenset[str] = frozenset()
    #: Words that do so near the start, unless a `self_reference_nouns` word follows: "This method".
    demonstratives: frozenset[str] = frozenset()
    #: Nouns by which a text refers to itself or to the present: "this paper", "this week".
    self_reference_nouns: frozenset[str] = frozenset()
    #: The last word of a phrase that does so before a comma: "For example,", "Second,".
    transition_words: frozenset[str] = frozenset()
    #: Pronouns that do so at the end of a sentence: "to achieve it".
    object_pronouns: frozenset[str] = frozenset()
    #: Words that present a sentence as an addition to an earlier one: "also".
    additive_words: frozenset[str] = frozenset()

    # Other properties of a sentence
    #: Words that start a sentence that only points elsewhere: "See".
    pointer_words: frozenset[str] = frozenset()
    #: Words of speech that carry no content, and that spaCy's stop words lack.
    fillers: frozenset[str] = frozenset()
    #: First-person plural pronouns, with which authors state their purpose.
    author_pronouns: frozenset[str] = frozenset()
    #: The forms of "to be" in a definition.
    copulas: frozenset[str] = frozenset()

    # Restatements
    #: Function words that a restatement may add or drop. Of two opposites ("after" and "before",
    #: "on" and "off") list at most one, so that the other still shows the difference.
    neutral_words: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()
    #: The word that introduces the agent of a passive sentence.
    agent_marker: str | None = None

    # Questions
    #: The words of a query that ask for a "person", "time", "quantity", "location" or "overview".
    answer_type_patterns: Mapping[str, re.Pattern[str]] = field(default_factory=dict)

    # Noun phrases
    #: Whether adjectives precede the noun.
    is_head_last: bool = False
    capitalizes_nouns: bool = False
    #: Whether a sentence ends in its verb.
    is_verb_final: bool = False
    #: Whether a finite verb can have the suffix of a plural noun: "opens".
    has_plural_like_verbs: bool = False
    #: Postpositions and particles that indicate that the previous word is a noun.
    noun_markers: frozenset[str] = frozenset()
    #: Forms of weekdays other than ICU's names, and those of ICU's names that are also nouns.
    weekday_forms: tuple[str, ...] = ()
    ambiguous_weekdays: frozenset[str] = frozenset()
    #: Words that may occur inside a phrase: "Bank of England", "energía de fusión".
    phrase_connectors: frozenset[str] = frozenset()
    #: Verbs and adverbs that are seldom nouns, and that spaCy's stop words lack.
    verbs: frozenset[str] = frozenset()
    #: Modifiers that add little to the meaning of a phrase.
    generic_modifiers: frozenset[str] = frozenset()
    #: Nouns that are too general to be a keyphrase alone.
    generic_nouns: frozenset[str] = frozenset()
    #: Adjectives that `suffix_pattern` does not match.
    adjectives: frozenset[str] = frozenset()
    #: Words that indicate that the next word, or the previous word, is a verb.
    words_before_verbs: frozenset[str] = frozenset()
    words_after_verbs: frozenset[str] = frozenset()
    #: Searched in the last five letters of a word. The name of the matching group is the word
    #: class: verb, infinitive, adverb, participle, gerund, adjective or plural.
    suffix_pattern: re.Pattern[str] | None = None
