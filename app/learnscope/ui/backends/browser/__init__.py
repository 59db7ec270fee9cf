"""The back end for a browser's canvas, in the page and in a notebook."""
