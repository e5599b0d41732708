"""A fit that was made elsewhere, in R or scikit-learn: read it, repeat it in larsref, and judge both."""
