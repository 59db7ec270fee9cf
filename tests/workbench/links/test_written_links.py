"""Links that people write, that programs mangle, and that ask for what they must not."""

import base64
import tracemalloc
import zlib
from urllib.parse import quote

import pytest
from builders import run_of, run_on, state_of

from learnscope.base.errors import InputError
from learnscope.data.edits import Row
from learnscope.data.images import mnist
from learnscope.models.learner import Until
from learnscope.runs.opening import is_link, open_runs
from learnscope.workbench.editing.session import Session
from learnscope.workbench.links.address import fields_in
from learnscope.workbench.links.link import Look
from learnscope.workbench.links.packing import pack
from learnscope.workbench.links.reading import read_link
from learnscope.workbench.links.replaying import runs_of
from learnscope.workbench.links.writing import write_fragment
from learnscope.workbench.playback.frame import frame_of

SITE = "https://example.org/ml/index.html"
KEYS = "what=moons&training.update=+=&data.label_noise=0.1&model.hidden=[4,2]"
LINK = f"{SITE}#{KEYS}"
HUGE_STEPS = "model.hidden=[64,64,64,64,64,64]&data.points=300000&training.batch_size=300000"


def opened(text):
    return runs_of(read_link(text))


def shared(*runs):
    return write_fragment(frame_of(Session(runs)), Look())


def drawn(count):
    session = Session([run_of(data_source="blank")])
    session.edit({}, drawn=[Row({"x": at**0.5, "y": 1 / (at + 3)}, at % 2) for at in range(count)])
    return session.run


@pytest.mark.parametrize(
    "mangled",
    [
        KEYS,
        f"index.html#{KEYS}",
        f"{LINK}.",
        f"({LINK}).",
        f"[{LINK}]",
        f"<{LINK}>",
        f'"{LINK}",',
        f"[{LINK}]({LINK})",
        f" {LINK[:50]}\r\n{LINK[50:]}\u200b\n",
        LINK.replace("&", "&amp;"),
        LINK.replace("&", "&amp;amp;"),
        LINK.replace("&", "&#38;"),
        LINK.replace("&", "%26"),
        LINK.replace("_", r"\_"),
        LINK.replace("+", "%20"),
        f"{LINK}&utm_source=chat",
        f"{SITE}?fbclid=abc#{KEYS}",
        f"{SITE}#{quote(KEYS)}",
        f"{SITE}#{quote(quote(KEYS.replace('&', '&amp;')))}%29",
        f"https://filter.example.com/?url={quote(LINK, safe='')}&data=05",
    ],
)
def test_a_mangled_link_is_mended(mangled):
    assert is_link(mangled)
    assert fields_in(mangled) == {
        "what": "moons",
        "training.update": "+=",
        "data.label_noise": "0.1",
        "model.hidden": "[4,2]",
    }


def test_a_shared_link_that_is_cut_anywhere_says_so():
    fragment = shared(drawn(3))
    for length in range(fragment.index("&v") + 2, fragment.index("&end") + 4):
        with pytest.raises(InputError, match="cut short"):
            read_link(f"{SITE}#{fragment[:length]}")


def test_a_link_means_what_the_command_line_does():
    (expected,) = open_runs("moons", {"model.kind": "network", "seed": 3})
    expected.advance(30, Until.LIMIT)
    (run,) = opened("#what=moons&model.kind=network&seed=3&step=30")
    assert state_of(run) == state_of(expected)


def test_a_second_side_keeps_level_and_shares_the_data():
    a, b = opened("#what=moons&b.model.kind=network&step=200")
    assert (a.step, b.step, b.position) == (200, 20, 200)
    a, b = opened("#b.model.kind=tree")
    assert a.experiment.data.points == b.experiment.data.points == 500


def events(*dated):
    return f"events={pack(dated)}"


def point(id=-1, label=0, **cells):
    return f"points={pack({id: {'cells': cells, 'label': label}})}"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("", "nothing after a #"),
        ("what=mons", "Did you mean 'moons'"),
        ("what=moons&kind=tree", "Did you mean 'model.kind'"),
        ("what=moons&steps=4", "Did you mean 'step'"),
        ("what=moons&seed", "not KEY=VALUE"),
        ("what=moons&seed=", "no value"),
        ("model.hidden=[4,", "model.hidden cannot be"),
        ("model.hidden=" + "[" * 5000, "model.hidden cannot be"),
        ("seed=" + "9" * 5000, "seed cannot be"),
        ("seed=0x" + "f" * 5000, "seed cannot be"),
        ("step=-1", "step cannot be '-1'"),
        ("step=1e30", "step cannot be"),
        ("data.points=999999999", "from 1 to 5,000,000"),
        ("what=xor&data.points=1000001", "at most 1,000,000"),
        (f"model.kind=network&{HUGE_STEPS}", "too long"),
        ("colour=red", "no key or setting 'colour'"),
        ("what=xor&page=99", "that lesson has"),
        ("what=moons&page=2", "need a lesson"),
        ("zoom=1,1,1,1", "left,bottom,right,top"),
        ("show=everything", "is not one of"),
        ("b.seed=2", "Both sides share seed"),
        ("v=2&end=1", "newer learnscope"),
        ("tab=" + "x" * 40_000, "limit is 30,000"),
        ("points=AAAA", "damaged or cut short"),
        (f"what=moons&{point(label=7, x=0)}", "fits no row"),
        (f"what=moons&{point(id=400, x=0)}", "fits no row"),
        (f"what=moons&{point(id=-(10**30), x=0)}", "no such point"),
        (f"what=moons&{point(x=1e300)}", "beyond"),
        (f"what=moons&data.test_share=0.9&{point(id=0, x=0)}", "held-out"),
        (f"data.source=tennis&model.kind=tree&{point(Outlook=99)}", "no such category"),
        (events((0, {"type": "split", "feature": 0})), "not for a perceptron"),
        (events((0, {"type": "change", "values": {"seed": 1}})), "impossible"),
        (f"what=iris&model.kind=tree&{events((999, {'type': 'split', 'feature': 0}))}", "ends at"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named(keys, cause):
    with pytest.raises(InputError, match=f"^This link cannot be opened.*{cause}") as refusal:
        opened(f"{SITE}#{keys}")
    assert len(str(refusal.value)) < 450


def test_what_unpacks_to_a_huge_size_is_never_unpacked():
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 20_000_000, 9)).decode()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="over 1 MB"):
            read_link(f"#points={bomb}")
        assert tracemalloc.get_traced_memory()[1] < 8e6
    finally:
        tracemalloc.stop()


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course's folder, inside the working folder, which has files that no link may reach."""
    folder = tmp_path / "course"
    folder.mkdir()
    table = "R&D,50%25,kind\n1,2,a\n2,1,b\n3,3,a\n4,0,b\n"
    lesson = '[data]\nsource = "{}"\n[[page]]\n[[page]]\nset.data.source = "{}"\n'
    for name in ("private.csv", "course/fish.csv", "mnist-sample"):
        (tmp_path / name).write_text(table)
    (tmp_path / "private.toml").write_text("[[page]]")
    (folder / "week.toml").write_text(lesson.format("fish.csv", "moons"))
    (folder / "top.toml").write_text(lesson.format("../private.csv", "moons"))
    (folder / "later.toml").write_text(lesson.format("moons", "../private.csv"))
    (folder / "fetches.toml").write_text(lesson.format("moons", "mnist"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEARNSCOPE_MATERIAL", str(folder))
    monkeypatch.setenv("LEARNSCOPE_DATA", str(tmp_path / "downloads"))
    monkeypatch.setattr(mnist, "download", lambda *_: pytest.fail("a link began a download"))
    return folder


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("what=private.csv", "not among"),
        ("what=private.toml", "not among"),
        ("lesson=private.toml&what=moons", "not among"),
        ("what={here}/private.csv", "cannot name a path"),
        ("what=course/fish.csv", "cannot name a path"),
        ("what=https://example.org/a.csv", "web address"),
        ("data.source=private.csv", "not among"),
        ("what=xor&data.source=../private.csv", "cannot name a path"),
        ("what=moons&lesson=xor&lesson.data.source=private.csv", "not among"),
        ("b.data.source=private.csv", "Both sides share"),
        ("what=mnist-sample&data.images=false", "follows from the source"),
        ("what=digits&data.images=false", "follows from the source"),
        ("what=moons&data.images=true", "follows from the source"),
        (events((0, {"type": "change", "values": {"data.source": "private.csv"}})), "its source"),
        ("what=top.toml", "not among the course's tables"),
        ("what=later.toml", "not among the course's tables"),
        ("what=mnist", "downloads nothing"),
        ("what=digits-3", "downloads nothing"),
        ("what=fetches.toml", "downloads nothing"),
        ("what=moons&lesson=digits-3", "downloads nothing"),
        ("model.kind=own&model.rule=print", "runs no code"),
        ("b.model.kind=own&b.model.rule=print", "runs no code"),
    ],
    ids=lambda text: text[:40],
)
def test_a_link_names_only_what_is_held(course, keys, cause):
    with pytest.raises(InputError, match=cause):
        opened("#" + keys.replace("{here}", str(course.parent)))


def test_a_damaged_mnist_is_not_fetched_again_for_a_link(course):
    (folder := mnist.data_folder() / "mnist").mkdir(parents=True)
    for file in mnist.FILES:
        (folder / file.name).write_text("damaged")
    assert mnist.is_downloaded()
    with pytest.raises(InputError, match="downloads nothing"):
        opened("#what=mnist")


def test_the_courses_own_files_travel_by_name(course):
    run = run_of(data_source=str(course / "fish.csv"), data_features=["R&D", "50%25"])
    fragment = shared(run)
    assert fragment.startswith("what=fish.csv&") and course.name not in fragment
    for text in (fragment, quote(fragment)):
        assert opened(f"{SITE}#{text}")[0].experiment.values == run.experiment.values
    assert len(opened("#what=week.toml")[0].start.prepared.dataset) == 4


def test_what_cannot_go_into_a_link_is_refused_with_advice(course):
    with pytest.raises(InputError, match=r"own table never goes.*Save the run"):
        shared(run_of(data_source="private.csv"))
    with pytest.raises(InputError, match="own table never goes"):
        shared(run_on([[0, 1], [1, 0]], [0, 1]))
    with pytest.raises(InputError, match=r"too many points.*limit is 30,000.*Save the run"):
        shared(drawn(1500))
