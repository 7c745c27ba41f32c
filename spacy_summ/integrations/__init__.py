"""Adapters that cut retrieved passages to a budget in LangChain, LlamaIndex and Haystack."""
