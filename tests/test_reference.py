"""The reference itself gives the values that the lectures print."""

import numpy as np
import pytest

from reference import contexts, measures, weights

LECTURE = [[1, 0, 0], [0, 0, 10], [0, 0, 20], [0, 10, 10], [20, 20, 20]]


@pytest.mark.parametrize(
    ("name", "last_row"),
    [
        ("weeds_prec", [1 / 3, 1 / 3, 1 / 3, 2 / 3, 1]),
        ("clarke_de", [1 / 60, 1 / 6, 1 / 3, 1 / 3, 1]),
        ("apinc_potts", [1 / 2, 1 / 6, 1 / 6, 5 / 18, 1 / 2]),
        ("apinc", [1 / 6, 1 / 18, 1 / 18, 5 / 27, 1 / 2]),
    ],
)
def test_entailment_tables(name, last_row):
    np.testing.assert_allclose(measures.score_matrix(LECTURE, name)[-1], last_row)


@pytest.mark.parametrize(
    ("name", "value"), [("apinc", 0.7), ("lin", 10 / 13), ("balapinc", 0.7338), ("invcl", 0.83666)]
)
def test_worked_pair(name, value):
    rows = [[2, 1, 0, 0], [4, 3, 2, 1]]
    assert measures.score(rows, 0, 1, name) == pytest.approx(value, abs=1e-5)


def test_counts_to_log_likelihood():
    cells = contexts.window([list("aaaaaab")], 2)
    table = contexts.to_matrix(cells, ["a", "b"], ["a", "b"])
    assert table.tolist() == [[18, 2], [2, 0]]
    assert weights.weight(table, "log_likelihood")[0, 1] == pytest.approx(0.40067, abs=1e-5)
