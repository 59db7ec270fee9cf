"""`python -m learnscope`."""

from learnscope.cli.main import main

main()
