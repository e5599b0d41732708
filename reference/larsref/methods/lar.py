"""Least angle regression: a variable that has entered never leaves."""

from larsref.methods.paths import PathMethod
from larsref.text.lar import LAR, least_angle_steps

METHOD = PathMethod("lar", least_angle_steps, LAR, cv_mode="step")
