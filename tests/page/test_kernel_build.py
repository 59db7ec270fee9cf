"""No kernel that the page can call is left out of its library."""

import pytest
from tools.site.kernel_build import require_all
from tools.site.kernel_uses import kernels_called


def test_the_build_stops_for_each_kernel_that_plain_python_calls_unrehearsed(tmp_path):
    (package := tmp_path / "learnscope").mkdir()
    names = ["direct", "dotted", "mapped", "inner"]
    loops = "".join(f"@kernel\ndef {name}():\n    inner()\n" for name in names)
    (package / "loops.py").write_text(loops)
    (package / "view.py").write_text(
        "from learnscope import loops\n"
        "from learnscope.loops import direct as renamed, mapped\n"
        "def draw():\n    renamed(), loops.dotted(), map(mapped, [])\n"
    )
    called = list(kernels_called(tmp_path))
    assert called == [f"learnscope.loops.{name}" for name in names[:3]]
    with pytest.raises(SystemExit, match=r"loops\.dotted.* no rehearsal"):
        require_all(called, {})
