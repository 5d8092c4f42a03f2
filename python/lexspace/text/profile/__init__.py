"""How often some queries occur in each period or group, and in what company."""
