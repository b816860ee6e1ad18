"""Each test here runs once for every folder of tests/releases."""

import pytest

from recording.release import releases
from recording.restored import restored


@pytest.fixture(params=releases(), ids=lambda each: each.folder.name)
def release(request):
    return request.param


@pytest.fixture
def old(release, make_firn):
    """The release's state, under a firn that is yet to start. It needs the mark `unmigrated`."""
    with restored(release, make_firn()) as state:
        yield state
