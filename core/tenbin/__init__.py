"""Is B better than A, how sure is that, and why?"""
