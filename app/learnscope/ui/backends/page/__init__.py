"""The page: the program under Pyodide, in a browser's worker."""
