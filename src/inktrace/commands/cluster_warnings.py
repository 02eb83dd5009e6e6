"""What `cluster` tells its user beside the groups."""

from collections import Counter
from collections.abc import Sequence

from inktrace.authorship.caveats import counted, unmeasured_warnings
from inktrace.authorship.cluster import ALL_PAIRS_UP_TO
from inktrace.authorship.decisions import AuthorRange
from inktrace.authorship.problems import Problem
from inktrace.style.model import StyleModel


def method_warnings(
    method: str, problems: Sequence[Problem], engine: StyleModel | None
) -> list[str]:
    if engine is not None:
        return unmeasured_warnings((c.language for p in problems for c in p.comparisons), engine)
    return [
        f"The method {method} gives each link a similarity from 0 to 1, not a calibrated "
        "probability. Its own choice of the number of authors is rough: give --authors if you can."
    ]


def scheduler_warnings(scheduler: str | None, problems: Sequence[Problem]) -> list[str]:
    sizes = (len(one.members) for problem in problems for one in problem.comparisons)
    if scheduler is None or max(sizes) > ALL_PAIRS_UP_TO:
        return []
    return [f"Up to {ALL_PAIRS_UP_TO:,} texts are compared on this machine, so none was sent away."]


def problem_warnings(problem: Problem, allowed: AuthorRange) -> list[str]:
    warnings = []
    languages = Counter(problem.languages)
    if len(languages) > 1:
        shares = ", ".join(f"{code} {count:,}" for code, count in languages.most_common())
        warnings.append(
            f"The documents are in {len(languages)} languages ({shares}). Style cannot be compared "
            "across languages, so each was grouped by itself: links between them are 0, and one "
            "person may be in a group of each. If they are all in one, give --language."
        )
    distinct = sum(len(comparison.members) for comparison in problem.comparisons)
    if copies := len(problem.documents) - distinct:
        warnings.append(
            f"Exact or near copies: {counted(copies, 'document')}. Each is put with the document "
            "that it repeats (see copy_of), which shows shared text and not shared style."
        )
    if distinct == 1:
        warnings.append("There is only one distinct text, so nothing was compared.")
    groups = int(problem.labels.max()) + 1
    if not allowed.fewest <= groups <= (allowed.most or groups):
        warnings.append(
            f"--authors could not be met with {counted(distinct, 'distinct text')} in "
            f"{counted(len(languages), 'language')}; the answer has {counted(groups, 'group')}."
        )
    return [f"{problem.name}: {warning}" if problem.name else warning for warning in warnings]
