"""The statements of the sources that no fit needs. Each function computes what one statement is about."""
