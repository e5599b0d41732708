"""The report of the user's own analysis: `asking` reads the options, and `run` compares the two sides."""
