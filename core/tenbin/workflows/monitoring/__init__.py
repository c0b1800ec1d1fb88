"""Judging production traffic, and watching its pass rates."""
