"""What a call costs: the operator's own price, else the one that genai-prices knows."""

from functools import lru_cache

from tenbin.config import Settings
from tenbin.errors import InputError
from tenbin.models.address import locate


def cost_of(model: str, settings: Settings, input_tokens: int, output_tokens: int, cached: int = 0) -> float | None:
    """US dollars for a remote model; None where its price is unknown."""
    if price := settings.prices.get(model):
        return (input_tokens * price.input + output_tokens * price.output) / 1e6
    address = locate(model, settings)
    if address.name == "azure":  # a deployment's name says nothing about its model
        return None
    url = None if address.name == "openai" else f"{address.url}/"
    return _listed_cost(model.partition(":")[2], url, input_tokens, output_tokens, min(cached, input_tokens))


@lru_cache(maxsize=8192)  # looking a price up is a third of an estimate's time
def _listed_cost(model_id: str, url: str | None, input_tokens: int, output_tokens: int, cached: int) -> float | None:
    from genai_prices import Usage, calc_price

    usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens, cache_read_tokens=cached)
    try:
        if url is None:
            return float(calc_price(usage, model_id, provider_id="openai").total_price)
        return float(calc_price(usage, model_id, provider_api_url=url).total_price)
    except LookupError:
        return None


def require_price(model: str, settings: Settings) -> None:
    if cost_of(model, settings, 1, 1) is None:
        raise InputError(
            "A budget needs the price of {model}, which is unknown. Add it to tenbin.toml, "
            "in US dollars for a million tokens:\n\n{line}",
            model=model,
            line=f'[prices]\n"{model}" = {{ input = 0.15, output = 0.60 }}',
        )
