import os

import pytest

from dragonwood.errors import InputError
from dragonwood.files import only_within, read_json, read_text, write_text


def test_writing_follows_a_link(tmp_path):
    target, link = tmp_path / "target.csv", tmp_path / "link.csv"
    target.write_text("old")
    link.symlink_to(target)
    write_text(link, "new")
    assert link.is_symlink() and target.read_text() == "new"


def test_writing_goes_through_a_pipe(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(pipe, "rows")
        assert reader.read() == b"rows" and pipe.is_fifo()


@pytest.mark.parametrize("name", ["Newt", "Œuf™", "½¿é", "“Boss” \u2013 €5", "ÀÉÎÕÜ §¶"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_text_reads_the_same_in_every_documented_encoding(tmp_path, name, encoding):
    for text in (f"a,{name}\r\n", f"a,{name}.\r\n", "hand_limit = 7\r\n" * 200 + name):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "file") == text.replace("\r\n", "\n")


@pytest.mark.parametrize(
    ("data", "message"),
    [(b'{"a": ' + b"9" * 5000 + b"}", "thousands of digits"), (b"{}" + bytes(64), "not a text")],
    ids=["a long number", "zeros"],
)
def test_a_file_that_cannot_be_read_is_refused_by_name(tmp_path, data, message):
    (tmp_path / "odd.json").write_bytes(data)
    with pytest.raises(InputError, match=f"odd.json.*{message}"):
        read_json(tmp_path / "odd.json")


def test_a_path_that_leads_out_of_the_allowed_folders_is_not_read(tmp_path):
    inside = tmp_path / "in"
    for path in (inside / "ours", tmp_path / "theirs", tmp_path / "in-law" / "theirs"):
        write_text(path, "text")
    (inside / "link").symlink_to(tmp_path / "theirs")
    os.mkfifo(inside / "pipe")
    with only_within(inside):
        assert read_text(inside / "../in/ours") == "text"
        for name in ("link", "../theirs", "../in-law/theirs", "pipe"):
            with pytest.raises(InputError, match=r"leads out|not a plain file"):
                read_text(inside / name)
    assert read_text(inside / "link") == "text"
