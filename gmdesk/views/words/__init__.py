"""Rolls, effects, names and states in words. What is here does not decide who may read them."""
