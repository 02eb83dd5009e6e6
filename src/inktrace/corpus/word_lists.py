"""Languages' common words, from wordfreq."""

_LISTED_AS = {"no": "nb", "nn": "nb", "hr": "sh", "bs": "sh", "tl": "fil"}


def frequency_bands(language: str) -> list[list[str]]:
    """Band `n` holds the words of frequency `10 ** (-n / 100)`; none if there is no list."""
    import wordfreq

    listed = _LISTED_AS.get(language, language)
    if listed not in wordfreq.available_languages("small"):
        return []
    return wordfreq.get_frequency_list(listed, "small")
