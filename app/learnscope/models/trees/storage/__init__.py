"""How trees are held in snapshots and saved runs, and checked when they are read back."""
