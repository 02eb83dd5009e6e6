import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from inktrace.blas import serial_blas
from inktrace.workers import in_parallel


def blas_threads():
    return {one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas"}


def test_the_callers_matrix_threads_come_back_even_after_a_failure():
    with serial_blas():  # loads the libraries that it limits
        pass
    with threadpool_limits(2, "blas"):
        with pytest.raises(ZeroDivisionError):
            in_parallel(lambda n: 1 / n, [1, 0, 2])
        assert blas_threads() == {2}


def test_work_inside_parallel_work_stays_on_its_thread_and_in_order():
    def inner(start):
        found = in_parallel(lambda n: (start + n, threading.get_ident()), range(3))
        assert {thread for _, thread in found} == {threading.get_ident()}
        return [value for value, _ in found]

    assert np.ravel(in_parallel(inner, range(0, 30, 3))).tolist() == list(range(30))
