"""What a check leaves in a saved notebook, for `kw.progress` to read."""

# Its value is {"exercise": a name, "status": "passed", "failed" or "open"}, in every language.
CHECK_MIME = "application/vnd.kokowidgets.check+json"
