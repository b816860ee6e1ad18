"""A recorded release, brought back under the present binary."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from harness.account import running_sandbox
from harness.firn import Firn
from harness.lakehouse import IcebergPipeline
from harness.pipeline import Pipeline
from recording import bucket, database, warehouse
from recording.release import Addresses, KeyedWebhook, Release
from sandbox.client import Client

# A recording gets older, and its records must not expire.
_CENTURY = {"FIRN_RETENTION": "36500d", "FIRN_AUDIT_RETENTION": "36500d"}


@dataclass(frozen=True)
class Restored:
    release: Release
    firn: Firn
    sandbox: Client
    webhook: KeyedWebhook
    addresses: Addresses

    def pipeline(self, name: str) -> Pipeline:
        revisions = self.firn.api.items(f"/v1/pipelines/{name}/revisions")
        definition = max(revisions, key=lambda each: each["revision"])["definition"]
        if definition["target"]["connection"] == "sandbox":
            return Pipeline(self.firn, self.sandbox, definition)
        properties = {
            "s3.endpoint": self.sandbox.aws_endpoint_url,
            "s3.region": self.sandbox.aws_region,
            "s3.access-key-id": self.sandbox.aws_access_key_id,
            "s3.secret-access-key": self.sandbox.aws_secret_access_key,
        }
        return IcebergPipeline(self.firn, self.sandbox, definition, properties)


@contextmanager
def restored(release: Release, firn: Firn) -> Iterator[Restored]:
    """Fills the empty database of a firn that is yet to start, and a sandbox of its own."""
    kept = release.read("release.json")
    with running_sandbox() as fresh, KeyedWebhook(kept["webhook_secret"]) as webhook:
        sandbox = fresh.with_credentials(**kept["sandbox"])
        behind = datetime.fromisoformat(kept["recorded_at"]) - sandbox.now()
        sandbox.advance(seconds=max(0, behind.total_seconds()))
        addresses = Addresses(sandbox, webhook)
        # Before the pipes are there, so that they hear of no file.
        bucket.restore(release, sandbox)
        warehouse.restore(release, sandbox)
        database.restore(release, firn.database, addresses)
        firn.settings |= kept["settings"] | _CENTURY
        with firn:
            yield Restored(release, firn, sandbox, webhook, addresses)
