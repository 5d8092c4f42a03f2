"""Ctrl-C does not wait for the one long step of an alignment."""

import _thread
import threading

import numpy as np
import pytest

import lexspace as lx


def test_ctrl_c_does_not_wait_for_the_svd(monkeypatch):
    release, finished = threading.Event(), threading.Event()

    def endless_svd(matrix):
        _thread.interrupt_main()
        release.wait(30)
        finished.set()

    monkeypatch.setattr(np.linalg, "svd", endless_svd)
    embedding = lx.Embedding(np.eye(2), ["a", "b"])
    with pytest.raises(KeyboardInterrupt):
        embedding.align(embedding)
    assert threading.active_count() > 1
    assert not finished.is_set()
    release.set()
