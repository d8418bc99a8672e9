"""What the GM can do. Each move decides by the rules, and tells a `Transaction` what happened."""
