"""The table on the players' own screens: a server, and the pages that it sends."""
