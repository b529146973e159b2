"""What the puzzles say."""

from pathlib import Path
from typing import Any

from kokowidgets.text.language import current_language
from kokowidgets.text.words import Words

WORDS_FOLDER = Path(__file__).with_name("words")
WORDS = Words(WORDS_FOLDER)


def say(key: str, /, **facts: Any) -> str:
    return WORDS.say(key, current_language(), **facts)
