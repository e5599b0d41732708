"""However a command ends, its output is whole or its exit status says that it is not. Only a failed check gives 1."""

import os
import resource
import signal
import stat
import subprocess
import time
from functools import partial
from pathlib import Path

import pytest

from larsref.output import write_together, write_whole

FIT = ["larsref", "fit", "--format", "csv"]
BUFFERING = pytest.mark.parametrize("unbuffered", ["", "1"], ids=["buffered", "unbuffered"])


def run(words, unbuffered="", **options):
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered} | options.pop("env", {})
    return subprocess.run(words, env=environment, **{"stderr": subprocess.PIPE} | options)


@BUFFERING
def test_a_disk_that_fills_up_is_an_error(tmp_path, unbuffered):
    def leave_room_for_500_bytes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    with (tmp_path / "path.csv").open("w") as file:
        done = run(FIT, unbuffered, stdout=file, preexec_fn=leave_room_for_500_bytes)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"File too large" in done.stderr


@BUFFERING
@pytest.mark.parametrize("words", [FIT, ["larscheck", "--help"]], ids=["fit", "help"])
def test_a_closed_pipe_ends_quietly(words, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(words, unbuffered, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_closed_stdout_is_an_error():
    done = run(FIT, preexec_fn=lambda: os.close(1))
    assert (done.returncode, b"stdout is closed" in done.stderr) == (2, True)


def test_a_mistake_keeps_its_status_if_no_one_reads_stderr():
    reader, writer = os.pipe()
    os.close(reader)
    assert run(["larsref", "fit", "--method", "none"], stderr=writer).returncode == 2
    os.close(writer)


def test_cp1252_loses_no_symbol():
    words, environment = ["larsref", "equations", "Notes", "2.5"], {"PYTHONIOENCODING": "cp1252"}
    assert "γ" in run(words, stdout=subprocess.PIPE, env=environment, check=True).stdout.decode("utf-8")
    ours, terminal = os.openpty()
    run(words, stdout=terminal, env=environment, check=True)
    assert "GAMMA" in os.read(ours, 2**16).decode("cp1252")


@pytest.mark.parametrize("name", ["report", "check"])
def test_ctrl_c_ends_every_process_quietly(tmp_path, name):
    """A terminal sends the signal to the child processes too. They hold stderr, so reading it waits for them all."""
    words = ["larscheck", "report"] if name == "report" else ["larscheck", "check", "larsref", "--out", "grade.json"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # tests that run in the background ignore the signal
    options = {"cwd": tmp_path, "stderr": subprocess.PIPE, "text": True, "start_new_session": True, "preexec_fn": heed}
    with subprocess.Popen(words, **options) as process:
        assert process.stderr.readline().startswith(("comparing", "grading"))
        time.sleep(0.2)
        os.killpg(process.pid, signal.SIGINT)
        said = [line for line in process.stderr if not line.startswith(("comparing", "grading"))]
    assert (process.returncode, said, list(tmp_path.iterdir())) == (130, [], [])


def test_a_crash_is_not_taken_for_a_failed_check(command, monkeypatch):
    monkeypatch.setattr("larsref.catalogue.entries", lambda: 1 / 0)
    status, _, error = command("larsref", "equations")
    assert (status, "ZeroDivisionError" in error) == (70, True)


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_file_keeps_its_mode_and_a_link_is_followed(tmp_path, mode):
    (tmp_path / "store").mkdir()
    file, link = tmp_path / "store/old.json", tmp_path / "link.json"
    file.write_text("old")
    file.chmod(mode)
    link.symlink_to("store/old.json")
    write_together({link: "new", tmp_path / "other": "new"})
    assert (link.is_symlink(), file.read_text(), stat.S_IMODE(file.stat().st_mode)) == (True, "new", mode)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["link.json", "old.json", "other", "store"]


def test_a_linked_file_gets_its_content_back_if_a_later_file_fails(tmp_path):
    (tmp_path / "file").write_text("old")
    (tmp_path / "link").symlink_to("file")
    (tmp_path / "folder").mkdir()
    with pytest.raises(ValueError, match=r"cannot write .*folder"):
        write_together({tmp_path / "link": "new", tmp_path / "folder": "new"})
    assert ((tmp_path / "link").is_symlink(), (tmp_path / "file").read_text()) == (True, "old")


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_whole(pipe, "text")
    assert (os.read(reader, 10), Path(pipe).is_fifo()) == (b"text", True)
    os.close(reader)
