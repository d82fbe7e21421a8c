"""New tracks for the user's own copy of Revs."""
