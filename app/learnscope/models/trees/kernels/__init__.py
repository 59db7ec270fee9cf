"""What makes trees fast: ranks, sorting, running sums, working memory and threads."""
