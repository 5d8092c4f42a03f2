"""Slow, plain versions of every kernel, written to read like the formulas.

Nothing here imports lexspace, so the two can be checked against each other.
"""
