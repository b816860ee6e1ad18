"""Clients that ask too much, or too slowly."""

import select
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest

from harness.account import snowflake_connection
from harness.postgres import program
from harness.waiting import eventually

pytestmark = pytest.mark.threaded


def connect(firn):
    address = urlsplit(firn.url)
    return socket.create_connection((address.hostname, address.port), timeout=30)


def token(api, name):
    return api.using(api.post("/v1/tokens", {"name": name, "role": "viewer"}).json["token"])


@pytest.mark.settings(FIRN_RATE_LIMIT="1")
def test_a_token_over_its_rate_is_told_when_to_come_back(bare_firn):
    eager, other = (token(bare_firn.api, name) for name in ("eager", "other"))
    replies = [eager.get("/v1/me")]
    while replies[-1].status == 200 and len(replies) < 100:
        replies.append(eager.get("/v1/me"))
    assert len(replies) > 10
    assert "FIRN_RATE_LIMIT" in replies[-1].expect(429)["hint"]
    other.get("/v1/me").expect(200)
    eager.get("/healthz").expect(200)
    time.sleep(int(replies[-1].headers["Retry-After"]))
    eager.get("/v1/me").expect(200)


def test_a_revoked_token_stops_on_every_replica(bare_firn):
    here = token(bare_firn.api, "gone")
    there = bare_firn.replica().api.using(here.token)
    assert [each.get("/v1/me").status for each in (here, there)] == [200, 200]
    bare_firn.api.delete("/v1/tokens/gone").expect(204)
    here.get("/v1/pipelines").expect(401)
    eventually(lambda: there.get("/v1/pipelines").expect(401), 10)


def test_it_stops_even_if_nobody_announces_that(bare_firn, database):
    gone = token(bare_firn.api, "gone")
    gone.get("/v1/pipelines").expect(200)
    database.sql("DELETE FROM tokens WHERE name = 'gone'")
    eventually(lambda: gone.get("/v1/pipelines").expect(401), 10)


def test_it_stops_a_request_whose_body_is_still_coming(bare_firn):
    api = bare_firn.api
    secret = api.post("/v1/tokens", {"name": "gone", "role": "admin"}).json["token"]
    body = b'{"name": "heir", "role": "admin"}'
    head = f"Authorization: Bearer {secret}\r\nContent-Length: {len(body)}\r\nExpect: 100-continue"
    with connect(bare_firn) as client:
        client.sendall(f"POST /v1/tokens HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert client.recv(100).startswith(b"HTTP/1.1 100")
        api.delete("/v1/tokens/gone").expect(204)
        time.sleep(0.2)
        client.sendall(body)
        assert client.recv(100).startswith(b"HTTP/1.1 401")
    api.get("/v1/tokens/heir").expect(404)


@pytest.mark.settings(FIRN_WORKERS="0", FIRN_MAX_CONNECTIONS="2")
def test_a_look_that_was_given_up_frees_its_connection(firn, sandbox):
    connection = snowflake_connection(sandbox) | {"max_concurrency": 1}
    firn.api.put("/v1/connections/sandbox", connection).expect(200)
    hold = sandbox.add_fault("hold")
    head = f"Authorization: Bearer {firn.api.token}"
    for _ in range(2):
        with connect(firn) as client:
            client.sendall(
                f"GET /v1/connections/sandbox/databases HTTP/1.1\r\n{head}\r\n\r\n".encode()
            )
            sandbox.wait_for_fault(hold)
    eventually(lambda: "The client has left" in firn.log(), 30)
    eventually(lambda: firn.api.get("/v1/me").expect(200))
    sandbox.clear_faults()


@pytest.mark.settings(FIRN_MAX_CONNECTIONS="3")
def test_a_connection_too_many_gets_a_503(bare_firn):
    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(connect(bare_firn))
        refused = bare_firn.api.get("/v1/me")
        assert "FIRN_MAX_CONNECTIONS" in refused.expect(503)["hint"]
        assert (refused.headers["Retry-After"], refused.headers["Connection"]) == ("1", "close")
        bare_firn.api.get("/healthz").expect(200)
    eventually(lambda: bare_firn.api.get("/v1/me").expect(200))


@pytest.mark.settings(FIRN_CLIENT_TIMEOUT="1s")
@pytest.mark.parametrize(
    "opening",
    [
        "GET /healthz HTTP/1.1\r\nX: ",
        "POST /v1/plan HTTP/1.1\r\n{}\r\nContent-Length: 9999\r\n\r\n",
    ],
)
def test_a_trickle_is_cut_off(bare_firn, opening):
    with connect(bare_firn) as client:
        client.sendall(opening.format(f"Authorization: Bearer {bare_firn.api.token}").encode())
        sent = 0
        with suppress(ConnectionError):
            while sent < 200 and not select.select([client], [], [], 0.1)[0]:
                sent += client.send(b" ")
        assert sent < 200


@pytest.mark.settings(FIRN_CLIENT_TIMEOUT="1s", FIRN_WORKERS="0")
def test_a_long_wait_and_a_steady_body_are_not(firn, pipeline):
    pipeline().attempt("publish", wait=2).expect(202)
    pieces = [b'{"pipelines": []', *[b" " * 50_000] * 10, b"}"]
    head = f"Authorization: Bearer {firn.api.token}\r\nContent-Length: {sum(map(len, pieces))}"
    with connect(firn) as client:
        client.sendall(f"POST /v1/plan HTTP/1.1\r\n{head}\r\n\r\n".encode())
        for piece in pieces:
            client.sendall(piece)
            time.sleep(0.2)
        assert client.recv(100).startswith(b"HTTP/1.1 200")


@pytest.mark.settings(FIRN_DATABASE_CONNECTIONS="1", FIRN_WORKERS="0")
def test_requests_that_would_only_queue_get_a_503(bare_firn, database):
    command = [program("psql"), "-XqtA", database.url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with ThreadPoolExecutor(160) as pool, subprocess.Popen(command, **pipes) as psql:
        psql.stdin.write("BEGIN; LOCK pipelines; SELECT 1;\n")
        assert psql.stdout.readline() == "1\n"
        asked = [pool.submit(bare_firn.api.get, "/v1/pipelines") for _ in range(160)]
        assert "overloaded" in next(as_completed(asked)).result().expect(503)["detail"]
        psql.stdin.close()
        assert sum(each.result().status == 200 for each in asked) > 1
