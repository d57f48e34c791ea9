import io
import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from support.networks import random_network

import meeplecarlo as mc
from meeplecarlo.analysis.compare.variants import _behaviour
from meeplecarlo.analysis.inputs.lineup import read_policies, read_policy, write_policy
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.learning.trained import MAX_BYTES, Trained, trained_bytes

GAME = find_game("gisborne")
SAMPLES = Path(__file__).parents[2] / "formats"
FEW = {"games": 40, "seed": 1}


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return saved(Path("trained.npz"))


def saved(path, seed=1):
    path.write_bytes(trained_bytes(GAME, Trained(random_network(GAME, seed), GAME.settings_type(), (4,))))
    return path


def rewrite(file, about=(), **arrays):
    with np.load(file) as stored:
        arrays = {**stored, **arrays}
    arrays["about"] = np.bytes_(json.dumps(json.loads(arrays["about"].item()) | dict(about)))
    np.savez_compressed(file, **{name: each for name, each in arrays.items() if each is not None})


def scores(policy, **more):
    return (
        mc.simulate("gisborne", policies=[policy, "sprinter"], **FEW | more)
        .games.collect()["score"]
        .to_list()
    )


@pytest.mark.parametrize("name", ["gisborne", "survive"])
def test_a_file_of_format_1_plays_the_games_that_it_always_has(name):
    run = mc.simulate(name, policies=str(SAMPLES / f"{name}-trained-1.npz"), games=8, seed=1)
    recorded = json.loads((SAMPLES / "trained-1.json").read_text(encoding="utf-8"))
    assert run.games.collect()["score"].to_list() == recorded[name]


def claim_a_huge_array(file):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        header, {"descr": "<f4", "fortran_order": False, "shape": (2**40, 16)}
    )
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("first.npy", header.getvalue())


def flip_a_bit(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 4
    file.write_bytes(data)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda file: file.unlink(), "there is no such file"),
        (lambda file: file.write_bytes(b""), "cannot be unpacked"),
        (lambda file: file.write_bytes(file.read_bytes()[:-40]), "cannot be unpacked"),
        (flip_a_bit, "cannot be unpacked"),
        (claim_a_huge_array, "cannot be unpacked"),
        (lambda file: np.savez(file, weights=np.zeros(3)), "cannot be unpacked"),
        (lambda file: file.write_bytes(pickle.dumps(print)), "cannot be unpacked"),
        (lambda file: rewrite(file, first=np.array([print], object)), "cannot be unpacked"),
        (lambda file: file.write_bytes(bytes(MAX_BYTES + 1)), "larger than the limit of 16,000,000 bytes"),
        (lambda file: rewrite(file, padding=np.zeros(MAX_BYTES, "b")), "unpacks to more than the limit"),
        (lambda file: rewrite(file, {"format": 2}), "has format 2, but this release reads up to format 1"),
        (lambda file: rewrite(file, {"format": "1"}), "names no format"),
        (lambda file: rewrite(file, {"game": "survive"}), 'trained for "survive", not gisborne'),
        (lambda file: rewrite(file, {"players": "many"}), '"players" is not valid'),
        (lambda file: rewrite(file, {"settings": {"max_play": 0}}), '"max_play" is not valid'),
        (
            lambda file: rewrite(file, {"candidate": ["luck"]}, option=np.ones((1, 64), "f")),
            'the feature "luck"',
        ),
        (lambda file: rewrite(file, second=None), "a layer is missing"),
        (lambda file: rewrite(file, second=np.ones((96, 50), "f")), "not a multiple of 16"),
        (lambda file: rewrite(file, outputs=np.ones((48, 3), "f")), '"outputs" is not 48 by 144 finite'),
        (
            lambda file: rewrite(file, outputs=np.full((48, 144), np.nan, "f")),
            '"outputs" is not 48 by 144 finite',
        ),
    ],
)
def test_a_bad_file_gets_one_message_that_names_it(file, harm, message):
    harm(file)
    with pytest.raises(mc.InputError, match=f"^trained.npz: .*{message}"):
        read_policy(GAME, "trained.npz")


def test_features_are_found_by_name_and_one_that_the_file_lacks_has_no_weight(file):
    with np.load(file) as stored:
        names, option = json.loads(stored["about"].item())["candidate"], stored["option"]
    rewrite(file, {"candidate": names[:0:-1]}, option=option[:0:-1])
    found = read_policy(GAME, file).strategy.trained().network.matrices["option"]
    named = [index for index, name in enumerate(names) if name][1:]
    assert np.array_equal(found[named], option[named]) and not found[0].any()


def test_other_settings_or_players_get_one_notice_each(file, caplog):
    scores("trained.npz")
    assert caplog.messages == []
    scores("trained.npz", players=3, settings={"max_play": 4, "river_limit": 5})
    assert [message.partition("trained.npz ")[2].partition(", so")[0] for message in caplog.messages] == [
        "was trained with other settings for max_play and river_limit",
        "was trained for 4 players, not 3",
    ]


def test_it_is_written_as_it_is_read_and_is_one_entrant_in_any_number_of_seats(file):
    for text in ("trained.npz", "trained.npz:noise=0.5:label=mine", "search:policy=[trained.npz]"):
        assert write_policy(read_policy(GAME, text)) == text
    saved(Path("other.NPZ"), seed=2)
    labels = [policy.label for policy in read_policies(GAME, "trained.npz,other.NPZ,trained.npz")]
    assert labels == ["trained", "other", "trained"]


@pytest.mark.parametrize("folder", ["three", "max_play=3", "3,4 players", "Bob's (new)", "三"])
def test_a_folder_of_any_name_labels_its_file_and_reads_back_in_a_list(file, folder):
    Path(folder).mkdir()
    policy = read_policy(GAME, saved(Path(folder, "trained.npz"))).with_params(noise=0.5)
    text = write_policy(policy)
    first, outer = read_policies(GAME, f"{text},search:policy=[{text}]")
    assert first.label == folder
    for found in (first, outer.changes["policy"]):
        assert (found.strategy, found.changes) == (policy.strategy, {"noise": 0.5})


def test_workers_and_pickling_change_no_game(file):
    sent = pickle.loads(pickle.dumps(read_policy(GAME, file)))
    expected = scores("trained.npz", workers=1)
    file.unlink()
    assert scores(sent, workers=3) == expected


def test_a_stored_run_replays_without_trust_and_notices_other_weights(file):
    played = scores("trained.npz", out="run")
    assert mc.replay("run", number=1).scores == played[:4]
    with np.load(file) as stored:
        rewrite(file, outputs=stored["outputs"] * np.float32(1.000001))
    for again in (lambda: mc.replay("run", number=1), lambda: scores("trained.npz", out="run", games=80)):
        with pytest.raises(mc.InputError, match="the policy trained has changed"):
            again()
    file.unlink()
    assert mc.load("run").games.collect()["score"].to_list() == played


def test_compare_tells_two_files_apart_inside_search_too(file):
    lineups = (f"search:policy=[{path}]:label=x" for path in (file, saved(Path("other.npz"), seed=2), file))
    first, other, again = (
        _behaviour(match, match.lineup[0]) for match in (read_match(GAME, each) for each in lineups)
    )
    assert first == again != other
