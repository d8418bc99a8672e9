"""The Log tab: the whole campaign, its filter, its figures and its exports."""

from gmdesk.ui.log.tab import LogTab

__all__ = ["LogTab"]
