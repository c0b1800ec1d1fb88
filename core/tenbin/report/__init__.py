"""Figures, translations, the HTML report and exports."""
