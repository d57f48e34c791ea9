import meeplecarlo as mc


def test_a_tilde_is_the_home_folder_in_every_path(tmp_path, monkeypatch):
    home, here = tmp_path / "home", tmp_path / "here"
    for folder in (home, here):
        folder.mkdir()
    monkeypatch.setattr("os.path.expanduser", lambda path: str(path).replace("~", str(home), 1))
    monkeypatch.chdir(here)
    run = mc.simulate("gisborne", policies="random", games=4, out="~/run")
    assert mc.simulate("gisborne", policies="random", games=4, out="~/run").seed == run.seed
    assert mc.load("~/run").seed == mc.replay("~/run").seed == run.seed
    mc.compare("gisborne", policies="random", vary="river_limit=5", games=4, out="~/compared")
    assert (home / "compared" / "result.json").is_file()
    assert list(here.iterdir()) == []
