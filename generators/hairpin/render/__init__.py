"""Templates to source to binary."""
