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
        lists = terms.keys() & {"stop_words", "lemmas", "acronyms"}
        summary["terms"] = terms | {name: len(terms[name]) for name in lists}
    return summary
