"""Choosing what each questioned text may fairly be compared with, and weighing it.

Every choice is made from the text itself and the known and reference texts, so that no result
depends on the other questioned texts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from inktrace.arrays import Floats
from inktrace.authorship.caveats import SHORT_WORDS, some
from inktrace.authorship.repeats import Originals, fingerprints
from inktrace.authorship.scales import Comparison, Method
from inktrace.blas import serial_blas
from inktrace.corpus.collection_language import language_of, main_language
from inktrace.corpus.document import Document
from inktrace.corpus.inquiries import Inquiry
from inktrace.progress import track


@dataclass(frozen=True)
class Weighing:
    """The evidence on one readable questioned text."""

    document: Document
    language: str
    words: int
    known_words: Mapping[str, int]
    """For every candidate; 0 for one with no text in this language."""
    copy_of: str | None
    """A known text that it repeats, or that repeats it."""
    comparison: Comparison | None
    """None if no known text is in its language."""
    scores: Floats | None = None
    """Its row from `Scale.weigh`."""

    def shorter_side(self, author: str) -> int:
        return min(self.words, self.known_words[author])

    def is_short(self, author: str) -> bool:
        return self.shorter_side(author) < SHORT_WORDS


class Weigher:
    def __init__(
        self,
        inquiries: Sequence[Inquiry],
        reference: Sequence[Document],
        language: str | None,
        method: Method,
    ) -> None:
        self._inquiries, self._language, self._method = inquiries, language, method
        self._reference = _distinct(reference)
        documents = [
            document
            for inquiry in inquiries
            for own in (inquiry.questioned, *inquiry.known.values())
            for document in own
        ]
        self._prints = fingerprints(d.text for d in (*documents, *self._reference))
        self._in_reference = Originals([self._prints[d.text] for d in self._reference])
        self._foreign: dict[str, set[int]] = {}
        self._noted: dict[str, dict[str, None]] = defaultdict(dict)

    @serial_blas()
    def weigh(self) -> dict[str, Weighing]:
        """By id; a text that is unreadable or has no known texts is missing."""
        found: dict[str, Weighing] = {}
        for inquiry in track(self._inquiries, "Weighing"):
            for comparison, members in self._comparisons(inquiry):
                found |= {one.document.id: one for one in self._scored(comparison, members)}
        return found

    @property
    def warnings(self) -> list[str]:
        return [note.format(some(list(names))) for note, names in self._noted.items()]

    def _note(self, note: str, names: Sequence[str]) -> None:
        if names:
            self._noted[note].update(dict.fromkeys(names))

    def _scored(self, comparison: Comparison | None, members: list[Weighing]) -> list[Weighing]:
        if comparison is None:
            return members
        scale = self._method(comparison)
        if self._reference and not scale.uses_reference:
            self._note(
                "Too little of the reference was usable, so these were judged without it: {}. "
                "Give more texts by other people.",
                [one.document.id for one in members],
            )
        scores = scale.weigh([one.document.text for one in members])
        return [replace(one, scores=row) for one, row in zip(members, scores, strict=True)]

    def _comparisons(self, inquiry: Inquiry) -> Iterator[tuple[Comparison | None, list[Weighing]]]:
        known = [(author, one) for author, own in inquiry.known.items() for one in _distinct(own)]
        if not known:
            return
        texts = [document.text for _, document in known]
        self._note(
            "The same text is given for more than one candidate: {}. Check the labels.",
            [
                one.id
                for (_, one), n in zip(known, map(Counter(texts).get, texts), strict=True)
                if n != 1
            ],
        )
        main = self._language or main_language(texts)
        languages = [main if self._language else language_of(text, main) for text in texts]
        # The language of a few words is only a guess, and no ground for refusing a comparison.
        settled = self._language or sum(self._prints[text].words for text in texts) < SHORT_WORDS
        among_known = Originals([self._prints[text] for text in texts])
        leaked = {place for text in texts for place in self._leaks(text)}

        groups = defaultdict(list)
        for document in inquiry.questioned:
            if not document.problem:
                language = main if settled else language_of(document.text, main)
                groups[language, frozenset(leaked.union(self._leaks(document.text)))].append(
                    document
                )

        for (language, dropped), members in groups.items():
            usable = defaultdict(list)
            for (author, document), own in zip(known, languages, strict=True):
                if own == language:
                    usable[author].append(document)
            comparison = None
            if usable:
                comparison = Comparison(language, dict(usable), self._others(language, dropped))
                self._note(
                    "These known texts were compared only with texts in their own language: {}. "
                    "If all are in one language, give --language.",
                    [
                        one.id
                        for (_, one), own in zip(known, languages, strict=True)
                        if own != language
                    ],
                )
            words = {
                author: sum(self._prints[one.text].words for one in usable.get(author, ()))
                for author in inquiry.known
            }
            weighings = []
            for document in members:
                own_print = self._prints[document.text]
                copied = [known[place][1].id for place in among_known.repeated_by(own_print)]
                weighings.append(
                    Weighing(
                        document,
                        language,
                        own_print.words,
                        words,
                        min(copied, default=None),
                        comparison,
                    )
                )
            yield comparison, weighings

    def _leaks(self, text: str) -> list[int]:
        """The reference texts that repeat this one, and so cannot stand for other people."""
        places = self._in_reference.repeated_by(self._prints[text]) if self._reference else []
        self._note(
            "These reference texts repeat a known or questioned text, and were left out of its "
            "comparison: {}. The reference should hold other people's texts only.",
            [self._reference[place].id for place in places],
        )
        return places

    def _others(self, language: str, dropped: frozenset[int]) -> tuple[Document, ...]:
        if language not in self._foreign:
            checked = enumerate(() if self._language else self._reference)
            foreign = {
                place for place, one in checked if language_of(one.text, language) != language
            }
            self._foreign[language] = foreign
            self._note(
                "These reference texts were left out of comparisons in another language: {}.",
                [self._reference[place].id for place in sorted(foreign)],
            )
        left_out = dropped | self._foreign[language]
        return tuple(one for place, one in enumerate(self._reference) if place not in left_out)


def _distinct(documents: Sequence[Document]) -> list[Document]:
    """Each readable text once, in an order that owes nothing to the files'."""
    ordered = sorted((d for d in documents if not d.problem), key=lambda d: (d.text, d.id))
    return list({document.text: document for document in ordered}.values())
