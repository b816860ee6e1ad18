"""What the command line does with no server."""

import re
import subprocess

from harness import ROOT
from harness.firn import binary

DEFINITION = """{
  "name": "orders",
  "source": {"url": "s3://lake/orders/", "storage_integration": "I", "format": {"type": "csv"}},
  "target": {"connection": "c", "table": "A.B.C", "columns": [
    {"name": "ID", "type": "NUMBER"},
    {"name": "\\"é\\"", "type": "VARCHAR"}]},
  "operation": {"type": "append"}
}"""


def test_mistakes_are_named_and_are_never_taken_for_changes(offline):
    for line, status, said in [
        ("stauts orders", 2, 'Did you mean "firn status"?'),
        ("connection list", 2, 'Did you mean "firn connections"?'),
        ("tokens craete x", 2, 'Did you mean "firn tokens create"?'),
        ("files x --stat failed", 2, 'Did you mean "--state"?'),
        ("files x --state=faild", 2, 'Did you mean "--state failed"?'),
        ("files x --limit 0", 2, "above 0"),
        ("files x --limit --all", 2, "--limit needs a value"),
        ("run x --timeout soon", 2, "a duration"),
        ("status", 2, "takes PIPELINE"),
        ("channels", 2, "channels test"),
        ("delete x", 2, "Give --yes"),
        ("upload x -", 2, "--as"),
        ("init lake", 2, "s3://bucket/folder/"),
        ("plan", 1, "takes PATH..."),
        ("apply x --exit-zro", 1, 'Did you mean "--exit-zero"?'),
        ("--jsno plan x", 1, 'Did you mean "--json"?'),
        ("plan missing.json --exit-zero", 1, "missing.json: No such file"),
        ("plan .", 1, "holds no *.json"),
        ("list", 1, "not an http or https URL"),
    ]:
        assert said in offline(*line.split(), status=status), line


def test_help_completion_and_the_manual_know_every_command(offline):
    listed = re.findall(r"^  (\w+(?: \w+)?)  ", offline("--help"), re.MULTILINE)
    manual = (ROOT / "docs/cli.md").read_text()
    assert {"init", "events", "tokens create"} <= set(listed)
    for name in listed:
        assert f"firn {name}" in offline("help", *name.split()).partition("Examples")[2]
        assert f"`{name.split()[0]}" in manual

    script = """source <("$0" completion bash)
        COMP_WORDS=(firn "$@"); COMP_CWORD=$#; _firn "$0"; echo "${COMPREPLY[@]}" """
    for words, offered in [
        (["re"], "repair rebuild rejects restore"),
        (["tokens", ""], "list create delete"),
        (["apply", "x", "--ex"], "--exit-zero"),
        (["--json", "tokens", "create", "--role", "o"], "operator"),
        (["plan", "pipel"], ""),
    ]:
        command = ["bash", "--norc", "-c", script, binary(), *words]
        assert subprocess.check_output(command, env=offline.environment).decode() == f"{offered}\n"


def test_sql_is_printed_and_faults_have_their_place(offline):
    path = offline.folder / "orders.json"
    path.write_text("\ufeff" + DEFINITION)
    script = offline("sql", "orders.json")
    steps = offline.json("sql", "-", stdin=DEFINITION.encode())["pipelines"][0]["steps"]
    assert script.count("\n-- orders: ") + 1 == len(steps)
    assert all(f"\n{step['sql']};\n" in script for step in steps)
    assert '"A"."B"."C_LANDING_TASK"' in script

    for old, new, said in [
        ('"NUMBER"},', '"NUMBER"}', "orders.json:6:5: ']' expected"),
        ('"VARCHAR"', '"VARCHR"', "orders.json:6:23: /target/columns/1/type: "),
        ('"operation"', '"operatoin"', 'orders.json:7:3: /operatoin: "operatoin" is an unknown'),
        ('"table": "A.B.C", ', "", "orders.json:4:3: /target/table: is required"),
        ('"name": "orders"', '"\\u001b[2J\\u009b": 1', "orders.json:2:3: /\\x1b[2J\\u009b: "),
    ]:
        path.write_text(DEFINITION.replace(old, new))
        assert said in offline("sql", ".", status=1)

    path.write_text(DEFINITION)
    (offline.folder / "twin.json").write_text(DEFINITION)
    assert 'twin.json:2:3: "orders" is also the name in' in offline("apply", ".", status=1)
