"""lexspace as a counting back end: lists of codes in, SciPy matrices out, in worker processes.

    python examples/tool_author.py [VISITS]

Each worker streams one clinic's made-up visits from a generator. A fixed vocabulary lines the
clinics' matrices up, so that they can be added.
"""

import multiprocessing
import random
import sys
from collections.abc import Iterator

from scipy.sparse import csr_array

import lexspace as lx

ILLNESSES = [
    ["DX:diabetes", "RX:metformin", "LAB:HbA1c"],
    ["DX:asthma", "RX:salbutamol", "LAB:spirometry"],
    ["DX:anaemia", "RX:iron", "LAB:ferritin"],
]
CODES = [code for illness in ILLNESSES for code in illness]
CLINICS = 4


def visits(clinic: int, size: int) -> Iterator[list[str]]:
    """Two codes of one illness, and one at random. A database cursor would do as well."""
    chance = random.Random(clinic)
    for _ in range(size):
        yield [*chance.sample(chance.choice(ILLNESSES), 2), chance.choice(CODES)]


def count_clinic(clinic: int, size: int) -> csr_array:
    """How many of a clinic's visits have each pair of codes."""
    # The pool already fills the cores, so each worker keeps to one thread.
    corpus = lx.Corpus.from_tokens(visits(clinic, size), threads=1)
    return corpus.count(lx.Baskets(), vocabulary=CODES, contexts=CODES, threads=1).to_scipy()


def main(size: int) -> None:
    with multiprocessing.Pool(2) as pool:
        matrices = pool.starmap(count_clinic, [(clinic, size) for clinic in range(CLINICS)])
    total = sum(matrices[1:], matrices[0])
    print(f"{type(total).__name__} of shape {total.shape}, with a sum of {total.sum()}")

    space = lx.Counts.from_matrix(total, words=CODES, contexts=CODES).weight("ppmi")
    print(space.top_contexts("DX:diabetes"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50_000)
