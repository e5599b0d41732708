"""Run an implementation on the corpus, or search for an input that breaks it."""
