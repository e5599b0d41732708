"""R against Python: fit both sides to the same bytes, and compare everything."""
