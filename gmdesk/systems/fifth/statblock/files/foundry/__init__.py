"""Actors and items of Foundry's dnd5e, which keeps the parts of a figure and not their sum."""
