"""Seeded studies of the project's own claims. They run from a clone, and are not installed."""
