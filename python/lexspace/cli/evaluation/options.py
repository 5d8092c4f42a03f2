"""Options that the evaluation commands share."""

import click

from ...evaluation.gold import TASKS
from ...measures import MEASURES
from ..options import list_option as list_option

task_option = click.option("--task", type=click.Choice(TASKS), help="[default: from the file]")
measure_option = list_option(
    "-m", "--measure", "measures", metavar="NAME,...", help="Measures; also 'all' and 'default'."
)


def expand_measures(names: list[str] | None) -> list[str | None]:
    """The measures that `--measure` names; None is the model's default."""
    special: dict[str, list[str | None]] = {"all": [*MEASURES], "default": [None]}
    return [measure for name in names or ["default"] for measure in special.get(name, [name])]
