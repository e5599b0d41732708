"""The inputs: a frozen corpus, and Hypothesis strategies."""
