import pytest

from birdcall.errors import BirdcallError
from training.__main__ import main
from training.phrase_file import read_phrases


@pytest.mark.parametrize(
    "contents",
    [
        "quack quack\ncafé au lait\n",
        "\ufeffquack quack\r\n\r\ncafé au lait",
        "  quack \t quack \n \ncafe\u0301\u00a0au lait\nquack quack\n",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_phrases(tmp_path, contents):
    (tmp_path / "calls.txt").write_bytes(contents.encode())
    assert read_phrases(tmp_path / "calls.txt") == ["quack quack", "café au lait"]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"\n\n", "at least two"),
        (b"only one\n", "at least two"),
        ("café\nthé".encode("cp1252"), "not UTF-8"),
        ("one\ntwo".encode("utf-16"), "not UTF-8"),
        ("one\ntwo".encode("utf-16-le"), "not UTF-8"),
        (b"hello\n???", "nothing in it to say"),
        (b"hello\n" + b"la " * 40, "characters long"),
        (b"\n".join(b"call %d" % number for number in range(500)), "at most"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, contents, cause):
    (tmp_path / "calls.txt").write_bytes(contents)
    with pytest.raises(BirdcallError, match=cause):
        read_phrases(tmp_path / "calls.txt")


def test_a_missing_file_gets_one_line_and_makes_no_folder(tmp_path, capsys):
    assert main(["phrases", str(tmp_path / "calls.txt"), "--out", str(tmp_path / "deck")]) == 1
    assert "calls.txt" in capsys.readouterr().err
    assert not (tmp_path / "deck").exists()
