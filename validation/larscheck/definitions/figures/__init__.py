"""What each quantity of a result must be, given the data and the result's own β.

A verdict says whether β is right. Everything else that a result offers follows from β by a short formula, so it
needs no solver and no second opinion. Its allowance is the rounding of that formula.
"""
