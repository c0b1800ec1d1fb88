"""The experiment file and tenbin.toml, as validated models."""

from tenbin.config.base import Config, dump_yaml, invalid, parse_yaml, read_text
from tenbin.config.experiment import BUILTIN, Experiment, Judge, load_experiment
from tenbin.config.settings import Chroma, Endpoint, Price, Settings, home_folder, load_settings
from tenbin.config.templates import render, template_names
from tenbin.config.variant import (
    DEFAULT_EMBEDDING,
    DEFAULT_RERANKER,
    EXTRACTIVE,
    NO_MODEL,
    Retrieval,
    Variant,
)

__all__ = [
    "BUILTIN",
    "DEFAULT_EMBEDDING",
    "DEFAULT_RERANKER",
    "EXTRACTIVE",
    "NO_MODEL",
    "Chroma",
    "Config",
    "Endpoint",
    "Experiment",
    "Judge",
    "Price",
    "Retrieval",
    "Settings",
    "Variant",
    "dump_yaml",
    "home_folder",
    "invalid",
    "load_experiment",
    "load_settings",
    "parse_yaml",
    "read_text",
    "render",
    "template_names",
]
