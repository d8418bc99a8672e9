"""The four tabs of the desk."""
