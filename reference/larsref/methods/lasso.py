"""The lasso: least angle regression in which a variable leaves when its coefficient reaches 0."""

from larsref.methods.paths import PathMethod
from larsref.text.lar import LASSO, POSITIVE_LASSO, least_angle_steps

METHOD = PathMethod("lasso", least_angle_steps, LASSO, cv_mode="fraction", positive_variant=POSITIVE_LASSO)
