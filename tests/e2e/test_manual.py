"""The manual's commands are run as they stand, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from harness import ROOT
from harness.dev import write_env
from harness.firn import binary
from harness.stack import running_stack

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# Any failure ends a script, but for `apply`'s way of saying that it changed something.
STRICT = """set -eo pipefail
firn() { command firn "$@" || [ "$1 $?" = "apply 2" ]; }
curl() { command curl -sS --fail-with-body "$@"; }
sql() {
    jq -n --arg statement "$1" '{$statement}' | curl "$SANDBOX_URL/api/v2/statements" -d @- \\
        -H "Authorization: Bearer $SANDBOX_TOKEN" -H 'Content-Type: application/json'
}
"""
DELETE = "firn delete orders --yes --force"

# One reader's way through the pages: blocks, by page and number, and what is done between them.
WALK = [
    ("README", 1),
    ("files", 0),
    ("troubleshooting", 0),
    ("snowflake", 2),
    ("snowflake", 3),
    ("production", 0),
    f"""{DELETE}; cp $E/data/orders-1.csv orders.csv; mv orders.json first.json
    jq '.source.format = {{type: "csv"}} | .source.url = "s3://lake/csv/" | .target.table += "2"' \\
        first.json > orders.json""",
    ("api", 0),
    ("api", 2),
    ("repair", 0),
    ("repair", 1),
    """printf 'id,status,total,updated_at,note\\n9,new,1,2026-01-06 09:00:00,x\\n' > wide.csv
    firn upload orders wide.csv --run
    until api /v1/pipelines/orders/diagnosis | grep '"patch"'; do sleep 0.5; done""",
    ("drift", 0),
    "firn export orders | grep NOTE",
    ("snowflake", 0),
    """key=$(openssl pkey -in firn.p8 -pubout | grep -v -- ----- | tr -d '\\n')
    sed "s|[.][.][.]|$key|" user.sql | while read -r line; do sql "$line"; done""",
    ("snowflake", 1),
    "export KEY_PASSPHRASE=unused; firn connections delete prod",
    ("cli", 1),
    f"firn connections delete prod; {DELETE}; mv orders.json earlier.json",
    'for each in "" _LANDING _CHANGES; do sql "DROP TABLE IF EXISTS DEMO.CORE.ORDERS$each"; done',
    ("cli", 0),
    "firn run orders",
    f"{DELETE}; rm orders.json; firn connections delete local",
    """mkdir $FIRN_FILE_ROOTS/orders
    printf 'ID,ORDER_DATE\\n1,2026-01-05\\n' > $FIRN_FILE_ROOTS/orders/1.csv""",
    ("iceberg", 0),
    ("production", 1),
]

ELSEWHERE = {
    ("README", 0): ".ci/run and test_dev.py run these",
    ("api", 1): "it has no end; test_event_stream.py sends the same",
    ("compatibility", 0): "it writes into the checkout; tests/e2e/releases reads what it wrote",
    ("development", 0): "make test runs the same",
    **{("install", n): "the tests of the package run these" for n in (0, 1, 2)},
    **{("install", n): "they need systemd or Kubernetes" for n in (3, 4)},
    ("live-tests", 0): "they need an account; tests/live rehearses them",
}


def blocks():
    return {
        (page.stem, number): text
        for page in PAGES
        for number, text in enumerate(
            re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
        )
    }


def localized(text, sandbox):
    """Puts the test's own addresses where a reader would put theirs."""
    for theirs, ours in {
        "export FIRN_URL=https://firn.example.com FIRN_TOKEN=...": "",
        "FIRN_FILE_ROOTS=/data firn serve &": "",
        "file:///data": "file://$FIRN_FILE_ROOTS",
        'account: "myorg-myaccount"': f'account: "{sandbox.account}", url: "{sandbox.url}"',
        "account=myorg-myaccount": f"account={sandbox.account} url={sandbox.url}",
        "firn restore firn.dump": "FIRN_DATABASE_URL= firn restore firn.dump --data-dir restored",
    }.items():
        text = text.replace(theirs, ours)
    return text


def test_every_block_is_run_or_excused():
    assert set(blocks()) == {step for step in WALK if isinstance(step, tuple)} | set(ELSEWHERE)


@pytest.mark.long
def test_the_commands_work(tmp_path):
    work = tmp_path / "work"
    for name in (".dev", "build"):
        (work / name).mkdir(parents=True)
    (work / "build/firn").symlink_to(binary())
    for name in ("examples", ".tools"):
        (work / name).symlink_to(ROOT / name)
    user_sql = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/snowflake.md").read_text(), re.DOTALL)[
        0
    ]
    env = {name: value for name, value in os.environ.items() if name.endswith(("PATH", "_OPTIONS"))}

    with running_stack(tmp_path) as (firn, sandbox):
        write_env(work / ".dev/env", firn, sandbox)
        (work / "user.sql").write_text(user_sql)
        script = "\n".join(localized(blocks().get(step, step), sandbox) for step in WALK)
        done = subprocess.run(
            ["bash", "-xc", STRICT + script],
            cwd=work,
            env=env | {"AWS_EC2_METADATA_DISABLED": "true"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
        )
        assert done.returncode == 0, done.stdout[-2500:]
        assert len(sandbox.rows("SELECT * FROM DEMO.CORE.ORDERS")) == 2


def anchors(page: Path):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere():
    for page in [*PAGES, *ROOT.glob("examples/*/README.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {path}#{anchor}"
