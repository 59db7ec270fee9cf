"""Numbers, rules and remarks, put into words."""
