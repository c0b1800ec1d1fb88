"""Judging the judge: blind reviews, labels from files, agreement, corrected results and the bake-off.

The modules are imported by name, because a comparison needs only the light ones.
"""
