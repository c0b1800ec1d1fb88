import time
from pathlib import Path

import pytest
from azure.core.credentials import AccessToken

import tenbin
from tests.experiments import write_experiment


def first_request(endpoint, model):
    assert tenbin.run(write_experiment(1, defaults={"model": model})).complete
    return endpoint.requests[0]


@pytest.mark.parametrize("suffix", ["", "/", "/openai/v1/"])
def test_azure_uses_the_v1_api_and_its_own_key(endpoint, monkeypatch, suffix):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", endpoint.origin + suffix)
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-key\n")
    seen = first_request(endpoint, "azure:chat-prod")
    assert (seen.path, seen.body["model"]) == ("/openai/v1/chat/completions", "chat-prod")
    assert seen.headers["authorization"] == "Bearer azure-key"


def test_azure_uses_the_dated_api_when_given_a_version(endpoint, monkeypatch):
    Path("tenbin.toml").write_text(f'[endpoints.azure]\nbase_url = "{endpoint.origin}"\napi_version = "2024-10-21"')
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-key")
    seen = first_request(endpoint, "azure:chat-prod")
    assert seen.path == "/openai/deployments/chat-prod/chat/completions?api-version=2024-10-21"
    assert seen.headers["api-key"] == "azure-key"
    assert "sk-test" not in str(seen.headers)


@pytest.mark.parametrize("version", ["", 'api_version = "2024-10-21"'])
def test_azure_signs_in_with_entra_id(endpoint, monkeypatch, version):
    class Credential:
        def get_token(self, scope, **_):
            return AccessToken(f"token-for-{scope}", int(time.time()) + 3600)

    monkeypatch.setattr("azure.identity.DefaultAzureCredential", Credential)
    Path("tenbin.toml").write_text(f'[endpoints.azure]\nbase_url = "{endpoint.origin}"\nentra_id = true\n{version}')
    seen = first_request(endpoint, "azure:chat-prod")
    assert seen.headers["authorization"] == "Bearer token-for-https://cognitiveservices.azure.com/.default"


@pytest.mark.parametrize(("key_line", "sent"), [('api_key_env = "LAB_KEY"', "Bearer lab-key"), ("", "Bearer none")])
def test_a_named_endpoint_gets_its_own_key_and_nothing_of_openais(endpoint, monkeypatch, key_line, sent):
    Path("tenbin.toml").write_text(f'[endpoints.lab]\nbase_url = "{endpoint.origin}/lab"\n{key_line}')
    monkeypatch.setenv("LAB_KEY", "lab-key")
    monkeypatch.setenv("OPENAI_ORG_ID", "org-private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway-Key: private\nauthorization: Bearer private")
    seen = first_request(endpoint, "lab:llama3.2:3b")
    assert (seen.path, seen.body["model"]) == ("/lab/chat/completions", "llama3.2:3b")
    assert seen.headers["authorization"] == sent
    assert "private" not in str(seen.headers)
