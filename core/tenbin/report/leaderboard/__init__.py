"""A leaderboard in words, rows and charts."""
