"""The sources, equation by equation."""
