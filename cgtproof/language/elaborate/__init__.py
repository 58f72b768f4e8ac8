"""Syntax trees to the kernel's terms. This decides what a statement means, and so is trusted."""
