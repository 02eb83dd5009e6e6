"""Which language a text is in."""

from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

UNDETERMINED = "und"
_SAMPLE_LENGTH = 160
_ONLY_ENGLISH = """the and that with you this they she from which would there their were been what
when your about"""
_ALSO_FOREIGN = "to of for have it not be are but his has had can its our"
_SURE, _ENGLISH = set(_ONLY_ENGLISH.split()), set(f"{_ONLY_ENGLISH} {_ALSO_FOREIGN}".split())
_FEWEST_ENGLISH = 3
MOSTLY_ENGLISH, PARTLY_ENGLISH = 0.14, 0.07
"""Of `english_share`, which is about 0.25 in English prose."""


def detect_language(text: str) -> str:
    """The text's ISO 639 code, or `und` when it has no letters."""
    if english_share(text) >= MOSTLY_ENGLISH:
        return "en"
    sample = _sample(text, 3)
    if not any(character.isalpha() for character in sample):
        return UNDETERMINED
    return str(_identifier().classify(sample)[0])


def english_share(text: str) -> float:
    """The share of English's commonest words in the text. It spares most runs the identifier, which
    takes longer to load than a small job takes to do."""
    sample = _sample(text, 8)
    found = [word for word in sample.split() if word in _ENGLISH]
    # Five bytes a word, since spaces do not count the words of an unspaced script.
    words = len(sample.encode(errors="replace")) / 5
    is_telling = len(set(found)) >= _FEWEST_ENGLISH and not _SURE.isdisjoint(found)
    return len(found) / words if is_telling else 0


def _sample(text: str, stretches: int) -> str:
    """From all along the text, so that an epigraph or a header does not decide alone. In lower
    case, since the identifier was trained on running text and misreads capitals."""
    flat = " ".join(text.split())
    if len(flat) > stretches * _SAMPLE_LENGTH:
        middles = (len(flat) * (2 * n + 1) // (2 * stretches) for n in range(stretches))
        flat = " ".join(flat[m - _SAMPLE_LENGTH // 2 : m + _SAMPLE_LENGTH // 2] for m in middles)
    return flat.lower()


@cache
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    # Its dialects and creoles win on informal text in the language that they descend from.
    identifier.set_languages([c for c in identifier.nb_classes if len(c) == 2 or c == "grc"])
    return identifier
