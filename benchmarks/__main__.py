"""Runs every benchmark, or those named, and prints a Markdown table."""

import sys

from benchmarks import (
    default_network,
    digits,
    drawing,
    learning,
    page_frames,
    page_learning,
    page_start,
    survey,
    trees,
    window,
)

BENCHMARKS = (
    *(
        learning.perceptron,
        learning.networks,
        default_network.default_network,
        learning.explained_step,
        learning.seeking,
        drawing.points,
    ),
    *(trees.tree, trees.forest, digits.digits, digits.best_digits),
    *(
        window.start_up,
        window.frames,
        window.digit_frames,
        window.memory,
        window.table,
        survey.survey,
    ),
    page_start.page_start,
    page_frames.page_frames,
    page_learning.page_learning,
)

by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
if unknown := set(sys.argv[1:]) - by_name.keys():
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from {', '.join(by_name)}.")
print("| Work | Measured | Target | Met | Detail |\n|---|---|---|---|---|")
for name in sys.argv[1:] or by_name:
    for work, measured, target, met, detail in by_name[name]():
        print(
            f"| {work} | {measured} | {target} | {'yes' if met else '**no**'} | {detail} |",
            flush=True,
        )
