"""The texts here are model-written."""

import pytest

from inktrace.corpus.collection_language import languages_of
from inktrace.corpus.language import MOSTLY_ENGLISH, detect_language, english_share
from tests.letters import LETTERS

OTHERS = {
    "nl": "Of het regende of niet, hij had de fiets bij de brug gezet, want hij had geen zin om "
    "te lopen en hij wist niet of de winkel nog open was toen hij er aankwam.",
    "da": "Jeg vil gerne have to billetter for i aften, for vi skal have to venner med, og de har "
    "glædet sig til forestillingen siden begyndelsen af sommeren.",
    "de": "Im Radio lief wieder The Long and Winding Road, als wir am späten Abend endlich vor dem "
    "Haus meiner Großeltern hielten und die Koffer aus dem Wagen holten.",
    "zh": "昨天下午我们在图书馆里读了 The Lord of the Rings and the others 的第一章，"
    "然后一起去河边散步，讨论书里的人物和故事，"
    "直到天完全黑了才回家吃晚饭，大家都觉得这一天过得非常有意思。",
}


def test_plain_english_is_known_by_its_common_words():
    assert all(english_share(letter) >= MOSTLY_ENGLISH for letter in LETTERS.values())


@pytest.mark.parametrize("language", OTHERS)
def test_a_few_english_looking_words_do_not_make_a_text_english(language):
    assert detect_language(OTHERS[language]) == language


def test_only_a_text_that_is_certainly_foreign_leaves_its_collections_language():
    texts = [*LETTERS.values(), OTHERS["nl"], "Dank je wel", "12 + 7"]
    assert languages_of(texts) == ["en"] * len(LETTERS) + ["nl", "en", "en"]
