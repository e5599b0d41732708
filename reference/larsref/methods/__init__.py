"""Each method, from checked data to a result."""
