"""One result, drawn as terminal text, JSON, HTML, Markdown or JUnit."""
