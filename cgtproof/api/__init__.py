"""What the commands do, with no terminal. Only what `cgtproof` exports is public."""
