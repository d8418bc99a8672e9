"""The Log tab: the whole campaign, its filter, its figures and its exports."""
