"""The `kokowidgets` command."""
