"""Reading one action, trait or list of defences from its prose."""
