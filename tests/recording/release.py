"""A folder of tests/releases, and the throwaway secrets and addresses that go with it."""

import base64
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from harness import ROOT
from harness.receivers import Webhook
from sandbox.client import Client

RELEASES = ROOT / "tests/releases"


@dataclass(frozen=True)
class Release:
    folder: Path

    def read(self, name: str) -> Any:
        return json.loads((self.folder / name).read_text())

    def write(self, name: str, value: object) -> None:
        (self.folder / name).write_text(json.dumps(value, indent=1) + "\n")


def releases() -> list[Release]:
    found = [Release(each) for each in sorted(RELEASES.iterdir()) if each.is_dir()]
    assert found, "no release is recorded"
    return found


class KeyedWebhook(Webhook):
    def __init__(self, secret: str) -> None:
        super().__init__()
        self.secret, self._key = secret, base64.b64decode(secret.removeprefix("whsec_"))


class Addresses:
    """Ports differ at each start, so a recording has `{{name}}` for each host and port."""

    def __init__(self, sandbox: Client, webhook: Webhook) -> None:
        urls = {"snowflake": sandbox.url, "aws": sandbox.aws_endpoint_url, "webhook": webhook.url}
        self._hosts = {"{{" + name + "}}": urlsplit(url).netloc for name, url in urls.items()}

    def hide(self, text: str) -> str:
        for mark, host in self._hosts.items():
            text = re.sub(re.escape(host) + r"\b", mark, text)
        return text

    def fill(self, text: str) -> str:
        for mark, host in self._hosts.items():
            text = text.replace(mark, host)
        return text
