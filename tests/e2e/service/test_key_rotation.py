import base64
import secrets

ROTATE = "/v1/master-key/rotate"


def new_key():
    return base64.b64encode(secrets.token_bytes(32)).decode()


def test_the_key_changes_while_replicas_serve(firn, webhook, make_firn):
    old, new = firn.settings["FIRN_MASTER_KEY"], new_key()
    token, once = {"name": "ci", "role": "viewer"}, {"Idempotency-Key": "k"}
    made = firn.api.post("/v1/tokens", token, once).expect(201)
    assert "FIRN_NEXT_MASTER_KEY" in firn.api.post(ROTATE).expect(409)["hint"]

    other = firn.replica(FIRN_NEXT_MASTER_KEY=new)
    other.api.post("/v1/channels", webhook.channel("before")).expect(201)
    firn.api.post("/v1/channels/before/test").expect(200)
    assert "1 of the replicas" in other.api.post(ROTATE).expect(409)["detail"]

    firn.restart(FIRN_NEXT_MASTER_KEY=new)
    assert other.api.post(ROTATE).expect(200) == {"resealed": 5}
    firn.api.post("/v1/channels", webhook.channel("after")).expect(201)

    firn.restart(FIRN_MASTER_KEY=new, FIRN_NEXT_MASTER_KEY=None)
    for each in ("channels/before", "channels/after", "connections/sandbox", "connections/lake"):
        firn.api.post(f"/v1/{each}/test").expect(200)
    assert firn.api.post("/v1/tokens", token, once).expect(201) == made

    stale = make_firn(FIRN_MASTER_KEY=old)
    stale.spawn()
    assert stale.wait() > 0
    assert "not the one" in stale.log()


def test_replicas_with_different_next_keys_cannot_rotate(make_firn):
    firn = make_firn(FIRN_NEXT_MASTER_KEY=new_key()).start()
    firn.replica(FIRN_NEXT_MASTER_KEY=new_key())
    firn.api.post(ROTATE).expect(409)
