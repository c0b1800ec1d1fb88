"""The Review, Rate, Agreement and Bake-off pages. Rate imports none of the others, and no result of a run."""
