import json
import ssl
import subprocess
from urllib.request import urlopen

import pytest

from harness.firn import binary


def certify(folder, name):
    cert, key = (str(folder / f"{name}.{ending}") for ending in ("crt", "key"))
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=firn"
    rest = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run([*request.split(), *rest], check=True, capture_output=True)
    return {"FIRN_TLS_CERT": cert, "FIRN_TLS_KEY": key}


def test_it_serves_https_to_those_who_trust_it(make_firn, tmp_path):
    files = certify(tmp_path, "own")
    firn = make_firn(**files).start()
    trusting = ssl.create_default_context(cafile=files["FIRN_TLS_CERT"])
    assert firn.url.startswith("https://")
    with urlopen(f"{firn.url}/readyz", context=trusting) as reply:
        assert json.load(reply)["status"] == "ok"
    with pytest.raises(OSError, match=r"closed|reset"):
        urlopen(firn.url.replace("https", "http"))

    def cli(**more):
        env = {"FIRN_URL": firn.url, "FIRN_TOKEN": firn.api.token} | more
        return subprocess.run([binary(), "tokens", "list"], env=env, capture_output=True, text=True)

    assert "is not trusted" in cli().stderr
    assert "admin" in cli(SSL_CERT_FILE=files["FIRN_TLS_CERT"]).stdout


@pytest.mark.parametrize(
    ("key", "complaint"),
    [(None, "Set both"), ("absent.key", "Cannot read"), ("other.key", "cannot be used")],
)
def test_it_never_falls_back_to_plain_http(make_firn, tmp_path, key, complaint):
    certify(tmp_path, "other")
    firn = make_firn(**certify(tmp_path, "own") | {"FIRN_TLS_KEY": key and str(tmp_path / key)})
    firn.spawn()
    assert firn.wait() > 0
    assert complaint in firn.log()
