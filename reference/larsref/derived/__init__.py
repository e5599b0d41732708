"""Regression on derived inputs: PCR and PLS, with ridge beside them. Read equations.py, then loops.py."""
