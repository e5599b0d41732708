"""Delimited text files as people save them. pandas parses; this package refuses what would be misread."""

UTF8 = "utf-8-sig"  # with or without a byte order mark
