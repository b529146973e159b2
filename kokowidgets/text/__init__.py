"""Text in and out: files, typed lines, error messages, and phrases in two languages."""
