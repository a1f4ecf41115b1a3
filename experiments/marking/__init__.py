"""Marks a class: each file is examined as an implementation of the strategy that the teacher names."""
