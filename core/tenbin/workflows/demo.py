"""The demo experiments that ship with Tenbin."""

from pathlib import Path

from tenbin.config import BUILTIN, DEFAULT_EMBEDDING, DEFAULT_RERANKER, EXTRACTIVE, load_experiment

_PACKAGE = Path(__file__).parents[1]

# Weights and tokenizers, as the hub serves them.
_MEGABYTES = {DEFAULT_EMBEDDING: 480, DEFAULT_RERANKER: 490, "local:google/flan-t5-base": 990}


def project_file(name: str) -> Path:
    """`app.py`, `pages` or `data`: inside the package in a wheel, at the top of a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).exists() else _PACKAGE.parents[1] / name


QUICK_DEMO = project_file("data") / "en" / "quick.yaml"
DEMOS = sorted(project_file("data").glob("*/*.yaml"))


def download_megabytes(path: Path) -> int:
    """The size of the models that a demo fetches on its first run."""
    experiment = load_experiment(path)
    models = {DEFAULT_EMBEDDING, DEFAULT_RERANKER} if experiment.judge.model == BUILTIN else set()
    for variant in experiment.resolve_variants().values():
        models.add(DEFAULT_RERANKER if variant.model == EXTRACTIVE else variant.model)
        models.update(filter(None, [variant.reranker, variant.embedding if variant.embeds else None]))
    return sum(_MEGABYTES.get(model, 0) for model in models)
