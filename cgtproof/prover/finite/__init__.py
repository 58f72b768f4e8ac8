"""Winning strategies for closed positions."""
