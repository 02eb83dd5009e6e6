"""Sari and Stevenson (PAN 2016): k-means, with k chosen by the silhouette coefficient."""

import re
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import silhouette_score
from sklearn.metrics.pairwise import cosine_similarity, linear_kernel

from inktrace.arrays import Floats
from inktrace.authorship.decisions import AuthorRange, Grouping
from inktrace.papers.k_means import k_means
from inktrace.papers.word_vectors import WordVectors, mean_vector, train_vectors

# The paper gives no range for k. Its tables' precision, about (n - 10) / n where hardly a link
# is right, implies the ten values below the number of documents.
_VALUES_OF_K = 10


def by_character_ngrams(texts: Sequence[str], authors: AuthorRange) -> Grouping:
    """The submitted system: TF-IDF of the 5,000 commonest character 3- to 8-grams."""
    vectorizer = TfidfVectorizer(analyzer="char", ngram_range=(3, 8), max_features=5000)
    # Padding gives the shortest text an n-gram.
    return _cluster(vectorizer.fit_transform([text.center(3, "_") for text in texts]), authors)


def by_word_vectors(
    texts: Sequence[str], authors: AuthorRange, vectors: WordVectors | None
) -> Grouping:
    """Each document is the mean of its words' vectors, trained on `texts` if none are given."""
    documents = [re.findall(r"\w+", text) or [text] for text in texts]
    if vectors is None:
        vectors = train_vectors(documents, size=300, window=5)
    return _cluster(np.array([mean_vector(words, vectors) for words in documents]), authors)


def _cluster(features: Floats, authors: AuthorRange) -> Grouping:
    # The same distances in no more dimensions than documents, which makes k-means quick.
    values, axes = np.linalg.eigh(linear_kernel(features).astype(float))
    points = axes * np.sqrt(np.maximum(values, 0))
    size = len(points)
    fewest = max(size - _VALUES_OF_K, 1) if authors == AuthorRange() else authors.fewest
    most = max(min(authors.most or size, size - 1), fewest)
    labels = max(
        (k_means(points, k) for k in range(fewest, most + 1)),
        key=lambda found: silhouette_score(points, found) if 1 < len(set(found)) < size else -1,
    )
    # Only documents in one cluster are linked.
    links = np.clip(cosine_similarity(features), 0, 1) * np.equal.outer(labels, labels)
    return Grouping(labels, links)
