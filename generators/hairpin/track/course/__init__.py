"""The author's centre line: its geometry, closure and clearance."""
