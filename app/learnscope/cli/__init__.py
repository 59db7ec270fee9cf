"""The `learnscope` command."""
