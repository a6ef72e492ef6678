"""Drivers of other people's tests and programs, for run-suite.py."""
