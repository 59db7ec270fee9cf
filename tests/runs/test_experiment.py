import pytest

from learnscope.base.errors import InputError
from learnscope.runs.experiment import Experiment
from learnscope.runs.experiment_file import read_experiment, shipped_names
from learnscope.runs.setting_keys import parse_assignment


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"training.lerning_rate": 1}, "Did you mean 'training.learning_rate'"),
        ({"learning_rate": 1}, "Did you mean 'training.learning_rate'"),
        (
            {"training.learning_rate": 0},
            "training.learning_rate cannot be 0. It must be a number above 0",
        ),
        ({"training.learning_rate": float("nan")}, "a number above 0"),
        ({"training.learning_rate": True}, "cannot be true"),
        ({"model.kind": "pockett"}, "Did you mean 'pocket'"),
        ({"data.test_share": 30}, "a number from 0 to 0.9"),
        ({"data.points": 10**9}, "a whole number from 1 to 5,000,000"),
        ({"data.test_share": 0.6, "data.validation_share": 0.6}, "too few rows to train on"),
        ({"model.weights": "abc"}, "a list of numbers"),
        ({"model.activation": "tanhh"}, "Did you mean 'tanh'"),
    ],
)
def test_mistakes_are_named(given, words):
    with pytest.raises(InputError, match=words):
        Experiment(given)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("training.update==", "="),
        ("training.update=+=", "+="),
        ("model.weights=[0.1, -2]", [0.1, -2]),
        ("model.bias=false", False),
        ("data.label=1.50", "1.50"),
        ('data.label="a b"', "a b"),
        ('data.features=["a","b c"]', ["a", "b c"]),
        ("data.features=[a, b]", ["a", "b"]),
        (r"data.source=C:\new\t.csv", r"C:\new\t.csv"),
    ],
)
def test_set_takes_toml_or_a_bare_word(text, value):
    assert parse_assignment(text) == (text.partition("=")[0], value)


@pytest.mark.parametrize(
    ("source", "plain"),
    [("line", True), ("xor-gate", True), ("tennis", True), ("moons", False), ("my.csv", False)],
)
def test_defaults_follow_the_source(source, plain):
    experiment = Experiment({"data.source": source})
    found = experiment.data.scale, experiment.shuffled, experiment.data.test_share_of(100)
    assert found == (("none", False, 0) if plain else ("standard", True, 0.3))


def test_a_key_of_another_learner_is_kept_and_reported():
    experiment = Experiment({"model.activation": "tanh"})
    assert experiment.unused == ["model.activation"]
    assert experiment.changed({"model.kind": "delta"}).model.activation == "tanh"


def test_paths_in_a_file_are_relative_to_it(tmp_path):
    (tmp_path / "e.toml").write_bytes(b'\xef\xbb\xbfseed = 3\r\n[data]\r\nsource = "t.csv"\r\n')
    assert read_experiment(str(tmp_path / "e.toml")) == {
        "seed": 3,
        "data.source": str(tmp_path / "t.csv"),
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"[training]\nupdate = +=", "line 2"),
        (b"sede = 1", "e.toml: There is no setting 'sede'"),
        (b"\xff\xfe", "UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, words):
    (tmp_path / "e.toml").write_bytes(text)
    with pytest.raises(InputError, match=words):
        read_experiment(str(tmp_path / "e.toml"))


@pytest.mark.parametrize("name", shipped_names())
def test_shipped_experiments_use_all_their_settings(name):
    assert Experiment(read_experiment(name)).unused == []
