"""Nothing of the user's is lost."""

import errno
from pathlib import Path

import pytest
from support.pig import PIG
from support.reporting import TINY

import meeplecarlo as mc
from meeplecarlo.analysis.runs.folder import claimed
from meeplecarlo.analysis.runs.outputs import write_outputs
from meeplecarlo.reports.report.forms import MARK
from meeplecarlo.sim.files import write_whole


def tuned(out, generations):
    return mc.tune(PIG, "hold:at=5", games=40, seed=1, generations=generations, out=out)


def test_an_edited_tuned_file_is_left_and_the_new_one_goes_beside_it(tmp_path, caplog):
    tuned(tmp_path, 2)
    (file := tmp_path / "tuned.toml").write_text(edited := 'policy = "hold:at=33"\n', encoding="utf-8")
    for generations in (2, 3):
        tuned(tmp_path, generations)
        assert f"--generations {generations}" in (tmp_path / "tuned.new.toml").read_text(encoding="utf-8")
    assert file.read_text(encoding="utf-8") == edited
    assert "tuned.toml was changed, so it is left as it is" in caplog.text


def test_more_generations_replace_the_tuned_file_and_fewer_do_not(tmp_path, caplog):
    for generations in (2, 4, 1):
        tuned(tmp_path, generations)
    assert "--generations 4" in (tmp_path / "tuned.toml").read_text(encoding="utf-8")
    assert [file.name for file in tmp_path.glob("*.toml")] == ["tuned.toml"]
    assert "is from 4 generations" in caplog.text


def test_a_longer_tuning_that_was_never_finished_holds_no_file_back(tmp_path):
    tuned(tmp_path, 1)
    with claimed(tmp_path) as folder:
        folder.remember("steps/check-9.json", ["unfinished", []], [])
    tuned(tmp_path, 3)
    assert "--generations 3" in (tmp_path / "tuned.toml").read_text(encoding="utf-8")


def test_a_copy_is_kept_of_a_report_with_no_checksum(tmp_path, undrawn):
    (tmp_path / "report.md").write_text(earlier := f"{MARK}\nMy own notes.", encoding="utf-8")
    mc.report(PIG, effort=TINY, seed=1, out=tmp_path / "report.md")
    assert (tmp_path / "report.old.md").read_text(encoding="utf-8") == earlier


def texts(folder):
    return {file.name: file.read_text(encoding="utf-8") for file in folder.glob("*.csv")}


def test_only_what_nobody_changed_is_replaced_or_removed(tmp_path):
    with claimed(tmp_path) as folder:
        write_outputs(folder, dict.fromkeys(["same.csv", "edited.csv", "gone.csv", "kept.csv"], "1"))
        for name in ("edited.csv", "kept.csv", "own.csv"):
            (tmp_path / name).write_text("mine")
        write_outputs(folder, dict.fromkeys(["same.csv", "edited.csv", "own.csv"], "2"))
    mine = dict.fromkeys(["edited.csv", "kept.csv", "own.csv"], "mine")
    assert texts(tmp_path) == mine | dict.fromkeys(["same.csv", "edited.new.csv", "own.new.csv"], "2")


def test_a_file_that_was_written_with_no_checksum_is_replaced_and_a_copy_kept(tmp_path):
    with claimed(tmp_path) as folder:
        folder.write_all({"same.csv": "2", "other.csv": "1", "gone.csv": "1"})
        folder.remember(".exported.json", None, ["same.csv", "other.csv", "gone.csv"])
        write_outputs(folder, {"same.csv": "2", "other.csv": "2"})
    assert texts(tmp_path) == {"same.csv": "2", "other.csv": "2", "other.old.csv": "1", "gone.csv": "1"}


@pytest.mark.parametrize("name", ["report.html", "report.md"])
def test_an_edited_report_is_not_replaced(tmp_path, undrawn, name):
    file = tmp_path / name
    for seed in (1, 2):
        mc.report(PIG, effort=TINY, seed=seed, out=file)
    file.write_bytes(edited := file.read_bytes() + b"My own notes.")
    with pytest.raises(mc.InputError, match="was edited"):
        mc.report(PIG, effort=TINY, out=file)
    assert file.read_bytes() == edited


def test_a_changed_chunk_is_set_aside(tmp_path):
    whole = mc.simulate(PIG, games=10, seed=1, out=tmp_path).to_dict()
    for content in (b"once", b"twice"):
        min((tmp_path / "games").iterdir()).write_bytes(content)
        assert mc.simulate(PIG, games=10, out=tmp_path).to_dict() == whole
    assert {file.read_bytes() for file in (tmp_path / "damaged").iterdir()} == {b"once", b"twice"}


@pytest.mark.parametrize("new", [False, True])
def test_a_full_disk_leaves_no_file_and_the_error_names_it(tmp_path, monkeypatch, new):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match=r"No space left.*game\.html"):
        write_whole({tmp_path / "game.html": "text"}, new=new, durable=True)
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(OSError, match=r"cannot write .*manifest\.json: No space left"):
        mc.simulate(PIG, games=2, out=tmp_path)


def test_a_file_that_is_open_elsewhere_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 2, Path.replace

    def as_on_windows(draft, path):
        if path.name == "manifest.json" and refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert mc.simulate(PIG, games=2, seed=1, out=tmp_path).to_dict() == mc.load(tmp_path).to_dict()
    assert refusals == []
