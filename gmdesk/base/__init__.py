"""What every layer needs: refusals, immutable values, safe text and names."""
