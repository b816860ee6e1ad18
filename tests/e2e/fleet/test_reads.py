"""What a GET shows is stored ready made, and those that come together share a statement."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.waiting import eventually

pytestmark = pytest.mark.threaded


def test_a_get_on_any_replica_sees_the_last_write(firn, pipeline):
    apis = [firn.api, firn.replica().api]

    def write_and_read(p):
        for turn in range(15):
            writer, reader = apis[turn % 2], apis[1 - turn % 2]
            written = writer.patch(p.path, {"labels": {"turn": str(turn)}}).expect(200)
            assert reader.get(p.path).json == written

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write_and_read, [pipeline(f"p{n}") for n in range(8)]))


@pytest.mark.settings(FIRN_WORKERS="0")
def test_gets_that_share_a_statement_each_get_their_own(api, pipeline, database):
    names = [pipeline(f"p{n}").name for n in range(4)] * 4 + ["absent"] * 4
    database.sql(
        """ALTER VIEW pipelines_now RENAME TO quick;
        CREATE VIEW pipelines_now AS TABLE quick OFFSET (SELECT 0 FROM pg_sleep(0.02))"""
    )

    def get_all():
        with ThreadPoolExecutor(len(names)) as pool:
            return list(pool.map(lambda name: api.get(f"/v1/pipelines/{name}"), names * 3))

    assert [each.json.get("name", "absent") for each in get_all()] == names * 3
    database.sql("DROP VIEW pipelines_now")
    assert {each.status for each in get_all()} == {500}


@pytest.mark.watched
def test_what_is_stored_is_what_the_conditions_say(pipeline, database):
    p = pipeline()
    p.start()
    first = eventually(lambda: p.status()["health"] == "healthy" and p.status()["conditions"])
    eventually(lambda: p.status()["conditions"][0]["checked_at"] > first[0]["checked_at"])
    same = "health = health_of(id) AND conditions = conditions_of(id)::text"
    assert database.sql(f"SELECT ({same})::text FROM pipelines_now") == [("true",)]
