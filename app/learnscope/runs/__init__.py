"""Experiments, and runs of them that can be rewound and saved."""
