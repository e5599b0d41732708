"""Say which model some coefficients are, and why two models differ.

model.py describes a model, units.py converts its penalties, calls.py writes it for other libraries, and difference.py
compares two. verify.py judges coefficients as they were described, and search.py tries the other conventions.
"""
