"""All R code, as files. This marker lets them ship as the package larscheck.r_scripts."""
