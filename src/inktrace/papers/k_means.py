"""K-means as the papers ran it."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from inktrace.arrays import Floats, Ints


def k_means(points: Floats, clusters: int) -> Ints:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        # Ten starts were scikit-learn's default when the papers were written.
        clustering = KMeans(min(clusters, len(points)), n_init=10, random_state=0)
        return np.asarray(clustering.fit_predict(points))
