"""What is known about English words and names before any article is read."""
