"""What a query asks for, by the cue words of its language."""

from .lang import get_language_data


def find_answer_types(query: str, lang: str) -> set[str]:
    """Return which of "person", "time", "quantity", "location" and "overview" `query` asks for."""
    patterns = get_language_data(lang).answer_type_patterns
    return {name for name, pattern in patterns.items() if pattern.search(query)}
