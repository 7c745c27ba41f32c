"""keyphrase_classifier: features, model and component."""
