"""The four outcomes: right, right to d digits, wrong, undecided. `verify`, the grader and the report all come here.

truth.py finds the true answer and has the definitions certify it. distance.py measures an answer against it.
judge.py weighs that distance against what printing, rounding and a tolerance explain.
"""
