"""The judge that needs no key: it scores from the texts themselves."""

from tenbin.metrics.builtin.verdicts import VERSION, judge

__all__ = ["VERSION", "judge"]
