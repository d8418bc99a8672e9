"""The one projection of a game for its players. It feeds `watch` and every players' export.

It is an allow-list with its own words: what it does not name gives nothing.
"""
