"""What runs again, and what is read and written again."""
