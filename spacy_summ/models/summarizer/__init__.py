"""learned_summarizer: features, model, inference and component."""
