import numpy as np
import pytest

from inktrace.errors import InputError
from inktrace.saved import load_saved, save_model


def save(folder, weights=(1.0, 2.0)):
    arrays = {"weights": np.array(weights)}
    save_model(folder, "toy", 1, settings={"words": ["ä"]}, arrays=arrays, card="A toy.")


def test_a_model_comes_back_as_saved_and_its_digest_follows_its_content(tmp_path):
    save(tmp_path / "a")
    save(tmp_path / "b")
    first = load_saved(tmp_path / "a", "toy", 1)
    assert first.settings == {"words": ["ä"]}
    assert first.arrays["weights"].tolist() == [1.0, 2.0]
    assert first.digest == load_saved(tmp_path / "b", "toy", 1).digest
    save(tmp_path / "b", [3.0])
    assert first.digest != load_saved(tmp_path / "b", "toy", 1).digest
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b"]


def test_other_files_are_never_replaced(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(InputError, match="replace other files"):
        save(tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine"


def test_a_failed_save_leaves_the_earlier_model(tmp_path):
    save(tmp_path / "a")
    with pytest.raises(ValueError, match="allow_pickle"):
        save(tmp_path / "a", [object()])
    assert load_saved(tmp_path / "a", "toy", 1).arrays["weights"].tolist() == [1.0, 2.0]


@pytest.mark.parametrize(
    ("name", "kind", "version", "message"),
    [
        ("none", "toy", 1, "not a saved model"),
        ("a", "big", 1, "for `toy`"),
        ("a", "toy", 0, "format 1"),
    ],
)
def test_the_wrong_folder_is_refused(tmp_path, name, kind, version, message):
    save(tmp_path / "a")
    with pytest.raises(InputError, match=message):
        load_saved(tmp_path / name, kind, version)


@pytest.mark.parametrize("name", ["model.json", "arrays.npz"])
def test_a_cut_off_file_is_reported(tmp_path, name):
    save(tmp_path / "a")
    file = tmp_path / "a" / name
    file.write_bytes(file.read_bytes()[:40])
    with pytest.raises(InputError, match="damaged"):
        load_saved(tmp_path / "a", "toy", 1)
