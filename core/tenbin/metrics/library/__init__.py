"""The shipped metrics, a module for each family. `tenbin.metrics.catalogue` lists and builds them."""
