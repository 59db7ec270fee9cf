"""No module needs one that needs it, even by an import inside a function or for types alone."""

from graphlib import TopologicalSorter

import grimp


def test_there_are_no_import_circles():
    graph = grimp.build_graph("learnscope", cache_dir=None)
    assert graph.direct_import_exists(  # from inside a function
        importer="learnscope.ui.workspace", imported="learnscope.ui.scenes.digits"
    )
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    TopologicalSorter(imports).prepare()  # raises CycleError, which names the modules
