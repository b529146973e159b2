"""The course: its notebooks, and exercises that answer back."""
