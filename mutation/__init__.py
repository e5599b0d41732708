"""Mutation testing: put one small fault into larsref at a time, and see whether the tests or the report notice.

mutants.py   the faults
checks.py    what may notice one: the tests, or the report
values.py    whether a fault changes any public quantity at all
trial.py     running the checks on each fault, cheaply
child.py     the process in which a fault can do no harm
"""
