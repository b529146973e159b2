"""For the classroom: exercises, printable sheets, and the `kokowidgets` command."""
