"""From Docs to summaries: options, Doc state, selection, results and the spaCy components."""
