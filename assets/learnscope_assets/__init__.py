"""Files that ship with learnscope: fonts, tables and experiments."""
