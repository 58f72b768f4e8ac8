"""A deduction about all games, told line by line. Nothing here is trusted."""
