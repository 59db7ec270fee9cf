"""The Python interface. docs/python.md describes it; `learnscope` itself exports its names."""
