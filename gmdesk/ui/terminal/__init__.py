"""What any app of gmdesk's needs of its terminal: ordered input, and a clean end."""
