"""A model's settings in brief, for people to read."""

from collections.abc import Mapping
from typing import Any


def summarize(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings, with the terms' word lists given by their lengths and unused options gone."""
    summary = {name: value for name, value in settings.items() if name != "phrase_list"}
    if "terms" in summary:
        terms = {
            name: value for name, value in summary["terms"].items() if value not in (None, [], {})
        }
        lengths = {name: len(terms[name]) for name in ("stop_words", "lemmas") if name in terms}
        summary["terms"] = terms | lengths
    return summary
