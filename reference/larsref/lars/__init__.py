"""Least angle regression and its relatives. Read equations.py, then loop.py."""
