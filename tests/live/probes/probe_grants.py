"""Roles, and what they need."""

import json
from collections.abc import Callable

import pytest

from harness.account import snowflake_connection
from harness.firn import Firn
from harness.live_account import lacks
from harness.pipeline import PipelineFactory
from live.lab import Lab
from sandbox.client import SandboxError


@pytest.fixture
def own_role(lab: Lab) -> str:
    return str(lab.account.scalar("SELECT CURRENT_ROLE()"))


@pytest.fixture
def new_role(lab: Lab, own_role: str) -> str:
    """It has no grants. The tests' role inherits it, and so can remove what it makes."""
    name = lab.account.prefix.upper()
    lab.account.administer(f"CREATE ROLE {name}")
    lab.account.administer(f'GRANT ROLE {name} TO ROLE "{own_role}"')
    return name


def grants(lab: Lab, role: str) -> set[tuple[str, str, str]]:
    rows = lab.sql(f'SHOW GRANTS TO ROLE "{role}"')
    return {(row["privilege"], row["granted_on"], row["name"].replace('"', "")) for row in rows}


def test_inherited_role(lab: Lab, own_role: str, new_role: str) -> None:
    """SHOW GRANTS gives an inherited role as USAGE, and OWNERSHIP stands for every privilege."""
    held = grants(lab, own_role)
    assert ("USAGE", "ROLE", new_role) in held
    assert ("OWNERSHIP", "SCHEMA", lab.schema) in held
    with lab.accepted():
        lab.sql("CREATE TABLE T (N INT)")
        lab.sql("INSERT INTO T VALUES (1)")
        lab.sql("DELETE FROM T")


def test_volume_kind(lab: Lab, own_role: str) -> None:
    """In SHOW GRANTS a volume's kind ends in VOLUME."""
    volume = lab.volume
    kinds = {kind for _, kind, name in grants(lab, own_role) if name == volume}
    if not kinds:
        lacks("a grant on FIRN_LIVE_VOLUME to the role itself")
    assert any(kind.endswith("VOLUME") for kind in kinds), kinds


def test_setup_grants(lab: Lab, new_role: str, make_firn: Callable[..., Firn]) -> None:
    """The grants of /setup suffice, and GRANT on an absent table fails with code 2003."""
    code = None
    try:
        lab.account.administer(f"GRANT SELECT ON TABLE {lab.schema}.ABSENT TO ROLE {new_role}")
    except SandboxError as error:
        code = error.code
    assert code == "002003"

    firn = make_firn().start()
    connection = snowflake_connection(lab.account) | {"role": new_role}
    firn.api.post("/v1/connections", connection).expect(201)
    p = PipelineFactory(firn, lab.account, lab.schema, lab.account.prefix)()
    for grant in firn.api.get(f"{p.path}/setup").expect(200)["grants"]:
        if not grant["if_exists"]:
            lab.account.administer(grant["sql"])
    p.start()
    p.put("a.csv", "id,v\n1,x\n")
    p.run()
    assert p.rows() == [(1, "x")]


def test_validate_integration(lab: Lab, own_role: str) -> None:
    """SYSTEM$VALIDATE_STORAGE_INTEGRATION needs only USAGE, and no warehouse."""
    integration, bare = lab.account.config.integration, lab.without_warehouse()
    held = {privilege for privilege, _, name in grants(lab, own_role) if name == integration}
    if held != {"USAGE"}:
        lacks("a role that itself has only USAGE on FIRN_LIVE_INTEGRATION")
    lab.put("a.csv", "x\n")
    asked = f"SYSTEM$VALIDATE_STORAGE_INTEGRATION('{integration}', '{lab.url}', 'firn', 'list')"
    with lab.accepted():
        answer = json.loads(bare.scalar(f"SELECT {asked}"))
    assert answer["status"] == "success", answer
