"""Prompt tuning: a model proposes prompts, they race on half of the questions, and the other half tests the winner."""
