"""Options that the evaluation commands share."""

import click

from ...evaluation.gold import TASKS
from ..options import list_option

task_option = click.option("--task", type=click.Choice(TASKS), help="[default: from the file]")
measure_option = list_option(
    "-m", "--measure", "measures", metavar="NAME,...", help="Measures; also 'all' and 'default'."
)
