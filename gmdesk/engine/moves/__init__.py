"""What the GM can do. Each move decides by the rules, and tells an `Transaction` what happened."""
