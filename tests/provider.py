"""An OpenID Connect provider on loopback, which signs in whoever `claims` describes."""

import json
import secrets
import threading
import time
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

CLIENT, SECRET = "tenbin", "client-secret"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = RSAKey.generate_key(2048, {"kid": "only"})
        self.claims = {}
        self.grants = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def secrets_toml(self):
        return f"""[auth]
redirect_uri = "http://127.0.0.1:{{port}}/oauth2callback"
cookie_secret = "{secrets.token_hex(32)}"
client_id = "{CLIENT}"
client_secret = "{SECRET}"
server_metadata_url = "{self.url}/.well-known/openid-configuration"
"""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, address = self.server, urlsplit(self.path)
        if address.path == "/authorize":
            query, code = dict(parse_qsl(address.query)), secrets.token_hex()
            provider.grants[code] = provider.claims | {"nonce": query["nonce"]}
            back = f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}"
            self._reply({}, 302, Location=back)
        elif address.path == "/keys":
            self._reply(KeySet([provider.key]).as_dict(private=False))
        else:
            paths = {
                "issuer": "",
                "authorization_endpoint": "/authorize",
                "token_endpoint": "/token",
                "jwks_uri": "/keys",
            }
            self._reply({name: provider.url + path for name, path in paths.items()})

    def do_POST(self):
        provider = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.headers["Authorization"] != f"Basic {b64encode(f'{CLIENT}:{SECRET}'.encode()).decode()}":
            self._reply({"error": "invalid_client"}, 401)
            return
        now = int(time.time())
        claims = {"iss": provider.url, "aud": CLIENT, "sub": "1", "iat": now, "exp": now + 600}
        token = jwt.encode({"alg": "RS256", "kid": "only"}, claims | provider.grants.pop(form["code"]), provider.key)
        self._reply({"access_token": "unused", "token_type": "Bearer", "id_token": token})

    def _reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
