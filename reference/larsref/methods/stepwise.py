"""Forward stepwise regression: each step goes all the way to least squares on the active set."""

from larsref.methods.paths import PathMethod
from larsref.text.lar import LAR
from larsref.text.stepwise import stepwise_steps

# As in LAR, its coefficients move freely.
METHOD = PathMethod("stepwise", lambda X, y, _, arithmetic: stepwise_steps(X, y, arithmetic), LAR, cv_mode="step")
