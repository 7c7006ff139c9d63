"""What causes a gap, and whether another way of deciding would narrow it."""
