"""Saying what evidence a corpus did not give."""

from collections.abc import Mapping
from typing import Any

# With fewer matches, as in under a million words of an encyclopedia, most words have none.
_FEW_MATCHES = 10_000


def lacking(settings: Mapping[str, Any]) -> list[str]:
    """One sentence for each gap in a model's evidence."""
    matches, gaps = sum(settings["matches"]), []
    alone = "so scores are guesses from the inclusion of contexts, which min_score=0 lists"
    if not settings["patterns"] and not settings["english"]:
        gaps.append(
            f"The text does not look English and no patterns were given, {alone}. "
            "Build the model again with patterns for its language (pass patterns=), "
            "or fit it with english=True."
        )
    elif not matches:
        gaps.append(f"No pattern matched in {settings['tokens']:,} tokens, {alone}.")
    elif matches < _FEW_MATCHES:
        gaps.append(
            f"Patterns matched only {matches:,} times in this small or seldom defining text, and "
            f"state a broader word for {settings['linked_words']:,} words. The others are ranked "
            "by similar words and by inclusion, which is far less reliable."
        )
    if settings["patterns"] and not (settings["english"] or settings["tagged"]):
        gaps.append("The text has no POS tags, so X and Y are the content words nearest a pattern.")
    return gaps
