"""The screen: the only part of gmdesk that uses Textual.

`app` shows `start_screen` or `desk_screen`. The desk is `tabs` above `results_pane` and
`command_bar`, with `dialogs` over them. `players_screen` is an app of its own, drawn by
`players_layout` from `players_parts`.

Users' text is only ever put in a Rich `Text` or a Textual `Content`, never in markup. Colours are
named in `theme`, and `drawing.strip` gives them their values for the theme in use.
"""
