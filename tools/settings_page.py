"""Writes docs/settings.md from the settings' own declarations: `make docs`."""

import json
from pathlib import Path

from learnscope.models.registry import KINDS
from learnscope.runs.experiment import Experiment
from learnscope.runs.setting_keys import DECLARATIONS, Key

PAGE = Path(__file__).parent.parent / "docs" / "settings.md"
INTRODUCTION = """\
# Settings

<!-- Written by `make docs` from the declarations in the source. Edit those, not this page. -->

Give a setting in an experiment file, or with `--set KEY=VALUE`, which wins. A value is TOML or a
bare word: `--set training.update==`. Paths in a file are relative to that file.

```toml
seed = 3

[data]
source = "moons"

[model]
kind = "pocket"
```

A live setting can change mid-run; any other restarts the run. A setting that the source or learner
has no use for is kept, and reported as unused. "Textbook data" is `line`, the gates, `blank` and
`tennis`. [The guide](guide.md#data) lists the sources.
"""


def _row(key: Key) -> str:
    def takes_it(kind: str, source: str) -> bool:
        keys = Experiment({"model.kind": kind, "data.source": source, "model.rule": "any"}).keys
        return key.name in keys and keys[key.name].setting is key.setting

    users = [f"`{kind}`" for kind in KINDS if takes_it(kind, "line")]
    if takes_it("network", "mnist") != takes_it("network", "line"):
        on_images = takes_it("network", "mnist")
        users = [user for user in users if user != "`network`"]
        users.append(f"`network` {'on images' if on_images else 'except on images'}")
    only = "" if len(users) == len(KINDS) else f" For {', '.join(users)}."
    value = key.group.model_fields[key.field].default
    default = key.setting.default or ("" if value in (None, ()) else f"`{json.dumps(value)}`")
    cells = [
        f"`{key.name}`",
        key.allowed,
        default,
        "yes" * key.setting.live,
        key.setting.help + only,
    ]
    return f"| {' | '.join(cells)} |"


def page() -> str:
    lines = [INTRODUCTION, "| Key | Values | Default | Live | Meaning |", "|---|---|---|---|---|"]
    keys = sorted(
        (key for keys in DECLARATIONS.values() for key in keys),
        key=lambda key: key.name.rpartition(".")[0],
    )
    return "\n".join([*lines, *map(_row, keys), ""])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
