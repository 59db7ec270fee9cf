"""The browser's back end as a notebook uses it: the Python runs in the kernel."""
