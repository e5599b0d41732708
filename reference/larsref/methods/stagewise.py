"""Forward stagewise regression, in the limit of small steps: a coefficient moves only with its correlation's sign."""

from larsref.methods.paths import PathMethod
from larsref.text.lar import STAGEWISE, least_angle_steps

METHOD = PathMethod("forward.stagewise", least_angle_steps, STAGEWISE, cv_mode="fraction")
