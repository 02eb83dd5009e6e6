import numpy as np

from inktrace.authorship.lineup import _errors_if_unknown


def test_leaving_an_author_out_equals_a_refit_without_them():
    random = np.random.default_rng(0)
    points, targets = random.normal(size=(9, 20)), random.normal(size=(9, 3))
    products, author_of = points @ points.T, np.array([0, 0, 0, 1, 1, 2, 2, 2, 2])
    inverse = np.linalg.inv(products + np.eye(9))
    errors = _errors_if_unknown(inverse, inverse @ targets, author_of)
    for author in range(3):
        own, rest = author_of == author, author_of != author
        duals = np.linalg.solve(products[rest][:, rest] + np.eye(rest.sum()), targets[rest])
        np.testing.assert_allclose(errors[own], targets[own] - products[own][:, rest] @ duals)
