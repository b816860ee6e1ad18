"""The S3 driver against replies that the sandbox does not give."""

import pytest

MB = 1 << 20
BEGUN = (200, {}, b"<Result><UploadId>u/1</UploadId></Result>")
PART = (200, {"ETag": '"p"'}, b"")
DONE = (
    200,
    {},
    b'<CompleteMultipartUploadResult><ETag>"e-2"</ETag></CompleteMultipartUploadResult>',
)


@pytest.fixture
def call(driver, peer):
    def answered(name, *replies, **more):
        peer.replies += replies
        keys = {"endpoint": peer.url, "region": "us-east-1", "key": "KEY", "secret": "secret"}
        return driver({"call": name, **keys, **more})[0]

    return answered


def listing(*keys, more=""):
    rest = "<LastModified>1970-01-02T00:00:00.000Z</LastModified><ETag>&quot;e&quot;</ETag>"
    entries = "".join(f"<Contents><Key>{k}</Key>{rest}<Size>5</Size></Contents>" for k in keys)
    return 200, {}, f"<ListBucketResult>{entries}{more}</ListBucketResult>".encode()


def error(status, code):
    return status, {}, f"<Error><Code>{code}</Code><Message>No.</Message></Error>".encode()


def test_a_listing_is_decoded_and_paged(call, peer):
    more = (
        "<EncodingType>url</EncodingType><IsTruncated>true</IsTruncated>"
        "<NextContinuationToken>a+/=</NextContinuationToken>"
    )
    page = call("list", listing("in/a+b%2B%C3%A9", "in/%FF", more=more))
    assert page == {"files": [["a b+é", 5, 86_400_000, "e"]], "next": "a+/="}
    assert call("list", listing("in/a+b"), cursor=page["next"])["files"][0][0] == "a+b"
    assert "continuation-token=a%2B%2F%3D" in peer.requests[1].target


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ((200, {}, listing("in/a")[2][:-9]), "unavailable"),
        ((200, {}, b"<html>Welcome</html>"), "upstream"),
        ((200, {}, b""), "upstream"),
        (listing("in/a", more="<IsTruncated>true</IsTruncated>"), "upstream"),
        (listing("elsewhere/a"), "upstream"),
        (error(404, "NoSuchBucket"), "upstream"),
    ],
)
def test_a_doubtful_listing_is_an_error_and_never_a_short_one(call, reply, kind):
    assert call("list", reply)["type"].endswith(kind)


def test_a_delete_names_the_version_that_was_listed(call, peer):
    refused = call("list", listing("in/a"), error(412, "PreconditionFailed"), delete=True)
    assert refused["type"].endswith("stale")
    assert (peer.requests[1].target, peer.requests[1].headers["if-match"]) == ("/lake/in/a", '"e"')


def test_an_upload_rides_out_faults_even_inside_a_200(call, peer):
    replies = BEGUN, error(503, "SlowDown"), PART, PART, error(200, "InternalError"), DONE
    assert call("upload", *replies, size=16 * MB) == "e-2"
    assert [len(each.body) for each in peer.requests[1:4]] == [8 * MB] * 3
    assert peer.requests[-1].body.count(b"<Part>") == 2


def test_an_upload_that_is_refused_at_its_end_is_aborted(call, peer):
    replies = BEGUN, PART, PART, error(200, "InvalidPart"), (204, {}, b"")
    assert call("upload", *replies, size=8 * MB + 1)["code"] == "InvalidPart"
    assert not peer.replies and peer.requests[-1].target == "/lake/in/a.csv?uploadId=u%2F1"


def test_a_failed_condition_inside_a_200_may_be_the_uploads_own_doing(call):
    ends = error(500, "InternalError"), error(200, "PreconditionFailed"), (204, {}, b"")
    refused = call("upload", BEGUN, PART, PART, *ends, size=8 * MB + 1)
    assert refused["type"].endswith("stale") and "may have stored" in refused["hint"]
