"""A session as an account. It is made of `Happening`s, so it knows no more than its reader may."""
