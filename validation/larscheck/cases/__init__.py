"""The inputs: a frozen corpus, small hard inputs, and Hypothesis strategies."""
