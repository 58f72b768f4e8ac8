"""Strategy tables whose guards are fitted to the games' sections.

Left wins G + x for just the numbers x beyond a *section*, as Conway calls it: one if she moves
second, and one if she moves first. Where these are affine in each case of a family's parameters,
two rows for each family make one induction over all of them.
"""
