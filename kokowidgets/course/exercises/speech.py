"""The checker's own sentences. An exercise's hints are as their author wrote them."""

from pathlib import Path
from typing import Any

from kokowidgets.text.language import current_language
from kokowidgets.text.words import Verbatim, Words

WORDS = Words(Path(__file__).with_name("words"))


def say(key: str, /, **facts: Any) -> str:
    as_they_are = {name: Verbatim(fact) for name, fact in facts.items()}
    return WORDS.say(key, current_language(), **as_they_are)
