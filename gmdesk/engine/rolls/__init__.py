"""The resolution core that every game shares: pool, faces, target, margin and exact odds."""
