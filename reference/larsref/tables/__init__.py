"""Delimited text files as people save them. pandas parses; this package refuses what would be misread."""
