"""What exports leave in a text that is no part of it."""

import re

_TAGS = "a|b|br|div|em|font|h[1-6]|i|li|ol|p|span|strong|u|ul"
_MARKUP = re.compile(
    rf"</?(?:{_TAGS})(?:\s[^<>]{{0,300}}|/)?>|&nbsp;"
    r"|\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]",
    re.IGNORECASE,
)


def blank_markup(text: str) -> str:
    """Turn HTML tags and control codes into as many spaces, so that offsets still hold."""
    if text.isprintable() and "<" not in text and "&" not in text:
        return text
    return _MARKUP.sub(lambda match: " " * len(match[0]), text)
