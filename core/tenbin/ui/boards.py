"""What the Leaderboard and Diagnosis pages share."""

from pathlib import Path

import streamlit as st


def add_style() -> None:
    st.html(Path(__file__).with_suffix(".css"))
