"""Runs scenes through the command line, and compares them with formulas and experiments."""
