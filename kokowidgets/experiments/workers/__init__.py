"""Where games are played, and what carries them there and back."""
