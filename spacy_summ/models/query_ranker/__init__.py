"""The ranker that finds the sentence with the answer to a query."""
