"""Writing a tree out as if/then rules."""

from pathlib import Path

from learnscope.base.files import replacing
from learnscope.data.dataset import Dataset
from learnscope.models.trees.records import Tree


def write_rules(tree: Tree, dataset: Dataset, path: Path) -> None:
    with replacing(path) as stream:
        rules = tree.rules(dataset.columns, dataset.classes, dataset.label)
        stream.writelines(f"{rule}\n".encode() for rule in rules)
