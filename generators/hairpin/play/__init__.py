"""Playing and debugging a disc in a page that runs jsbeeb."""
