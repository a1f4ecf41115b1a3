"""Text that is stored, as in a trace or a verdict. It is kept in both languages, so that it can be shown in either."""

import math
from collections.abc import Sequence
from typing import Any

Words = dict[str, str]  # by language
Text = str | Words
MAX_LISTED = 8


def both(en: str, zh: str) -> Words:
    return {"en": en, "zh": zh}


def say(value: Any, lang: str = "en") -> str:
    """A text, a number or an empty cell, as it is shown."""
    if isinstance(value, dict):
        return str(value[lang])
    if isinstance(value, float):
        return str(value).replace("inf", "∞") if math.isinf(value) else f"{round(value, 3):.12g}"
    return "" if value is None else str(value)


def filled(template: Words, *values: Any) -> Words:
    """The template with a value in the place of each `{}`."""
    return {lang: text.format(*(say(value, lang) for value in values)) for lang, text in template.items()}


def sentences(parts: Sequence[Text]) -> Words:
    return both(" ".join(say(part, "en") for part in parts), "".join(say(part, "zh") for part in parts))


def listing(names: Sequence[str]) -> tuple[str, str]:
    """A few names, in English and in Chinese."""
    shown = [*names[:MAX_LISTED], *(["…"] if len(names) > MAX_LISTED else [])]
    return ("; " if any("," in name for name in shown) else ", ").join(shown), "、".join(shown)
