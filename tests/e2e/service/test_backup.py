import os
import subprocess

import pytest

from harness.firn import binary


def command(firn, *words):
    env = {name: value for name, value in firn.settings.items() if value}
    env["PATH"] = os.environ["PATH"]
    return subprocess.run([binary(), *map(str, words)], env=env, capture_output=True, text=True)


@pytest.mark.unmigrated
@pytest.mark.parametrize("private", ["from", "to"])
def test_a_backup_of_a_running_firn_is_restored_elsewhere(make_firn, webhook, tmp_path, private):
    own, file = {"FIRN_DATABASE_URL": None}, tmp_path / "firn.dump"
    source = make_firn(**own if private == "from" else {}).start()
    source.api.post("/v1/channels", webhook.channel("hook")).expect(201)
    token = source.api.post("/v1/tokens", {"name": "ci", "role": "operator"}).json["token"]
    assert "master key" in command(source, "backup", file).stdout
    assert file.stat().st_mode & 0o777 == 0o600

    target = make_firn(**own if private == "to" else {})
    assert command(target, "restore", file).returncode == 0
    target.start(FIRN_MASTER_KEY=source.settings["FIRN_MASTER_KEY"])
    target.api.using(token).post("/v1/channels/hook/test").expect(200)
    assert target.api.items("/v1/audit") == source.api.items("/v1/audit")
    target.stop()

    assert "would be overwritten" in command(target, "restore", file).stderr
    assert command(target, "backup", file).returncode == 0


@pytest.mark.unmigrated
def test_a_failure_leaves_the_file_and_the_database_as_they_were(make_firn, database, tmp_path):
    firn, file = make_firn(), tmp_path / "backups" / "firn.dump"
    assert "nothing of firn's" in command(firn, "backup", file).stderr
    assert "Cannot open" in command(make_firn(FIRN_DATABASE_URL=None), "backup", file).stderr
    assert list(file.parent.iterdir()) == []

    firn.start().stop()
    assert command(firn, "backup", file).returncode == 0
    file.write_bytes(file.read_bytes()[:-300])
    database.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    assert "pg_restore failed" in command(firn, "restore", file).stderr
    assert "CREATE TABLE" not in database.dump()
