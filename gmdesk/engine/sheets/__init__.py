"""What a sheet can say: its figures, damage, effects, steps and things."""
