"""The screen: the only part of gmdesk that uses Textual.

    app, start, desk_screen   the app and its two screens
    quiet_app, input_order    how any app ends, and how it takes input one piece at a time
    settings, keymap, views   the GM's theme and keys, and the commands that stand in for keys
    party, initiative, log/, notes/   one module or package for each tab (see `tab.Tab`)
    bar, results              the command bar and the replies, shown under every tab
    theme, drawing, cards     colours by name, and the game drawn as Rich text
    widgets/, dialogs/        parts that know little of the game

Users' text is only ever put in a Rich `Text`, never in markup. Colours are named in `theme`,
and `drawing.strip` gives them their values for the theme in use.
"""
