"""A program written against a release works with this one."""

import json

import pytest

from recording import replies, surface


@pytest.mark.unmigrated
def test_each_recorded_call_gets_its_reply(old):
    api = old.firn.start(FIRN_WORKERS="0").api
    lines = old.addresses.fill((old.release.folder / "calls.jsonl").read_text()).splitlines()
    faults = [
        f"{call.get('command') or (call['method'], call['path'])}: {difference}"
        for call in map(json.loads, lines)
        for difference in replies.differences(call["reply"], replies.send(api, call))
    ]
    assert lines
    assert not faults, "\n".join(faults)


def test_no_route_input_command_flag_or_setting_is_gone(release, bare_firn):
    recorded, present = release.read("surface.json"), surface.present(bare_firn.api)
    assert recorded.keys() - present.keys() == set()
    gone = [(at, name) for at in recorded for name in recorded[at] if name not in present[at]]
    assert gone == []
