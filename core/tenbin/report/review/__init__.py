"""People's labels, and a judge's agreement with them, in words, charts and files."""
