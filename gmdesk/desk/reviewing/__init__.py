"""Reading the log back: searches, figures, recaps and the Previously card."""
