#include "aws.h"

#include "aws_ambient.h"
#include "firn/base/clock.h"
#include "firn/base/json.h"
#include "firn/base/text.h"

enum { MAX_REPLY = 8 << 20 };

/* A code matches a row if it contains the row's text. */
static const struct {
    const char *code;
    bool transient; /* whatever the HTTP status */
    const char *hint;
} known_errors[] = {
    {"Throttl", true},
    {"TooManyRequests", true},
    {"SlowDown", true},
    {"RequestTimeTooSkewed", false, "Set the clock of firn's machine."},
    {"RequestTimeout", true},
    {"InvalidAccessKeyId", false, "Check the connection's access_key_id."},
    {"InvalidClientTokenId", false, "Check the connection's access_key_id."},
    {"SignatureDoesNotMatch", false, "Check the connection's secret_access_key."},
    {"ExpiredToken", false, "Give the connection fresh credentials."},
    {"AccessDenied", false, "Allow the action in the IAM policy of the connection's key."},
    {"AuthorizationError", false, "Allow the action in the IAM policy of the connection's key."},
    {"InternalError", true},
    {"NoSuchBucket", false, "Check the bucket's name in source.url."},
    {"PermanentRedirect", false, "Give the connection the bucket's region."},
    {"AuthorizationHeaderMalformed", false, "Give the connection the bucket's region."},
    {"QueueDoesNotExist", false, "Check the channel's queue_url."},
    {"NonExistentQueue", false, "Check the channel's queue_url."},
    {"NotFound", false, "Check the name, the account and the region."},
};

/* A region becomes part of a host's name, so it must not be able to name another host. */
static bool is_region(const char *text)
{
    return text && *text && text_only(text, LOWER_CASE DIGITS "-");
}

const char *aws_region_of_queue(Arena *arena, const char *url)
{
    const char *slashes = strstr(url, "://");
    const char *start = slashes ? slashes + 3 : url;
    char *rest = arena_strndup(arena, start, strcspn(start, ":/"));
    if (!strstr(rest, ".amazonaws.com") && !text_ends(rest, ".api.aws"))
        return NULL;

    /* [vpce-id.]sqs.REGION.amazonaws.com, or the older REGION.queue.amazonaws.com */
    const char *before = "";
    for (const char *label; (label = strsep(&rest, ".")); before = label) {
        if (text_equal(before, "sqs") || text_equal(before, "sqs-fips"))
            return is_region(label) && strchr(label, '-') ? label : NULL;
        if (text_equal(label, "queue"))
            return is_region(before) ? before : "us-east-1";
    }
    return NULL;
}

const char *aws_region_of_arn(Arena *arena, const char *arn)
{
    enum { REGION_FIELD = 3 }; /* arn:partition:service:region:account:name */
    char *rest = arena_strdup(arena, arn);
    const char *field = NULL;
    for (int i = 0; i <= REGION_FIELD; i++)
        field = strsep(&rest, ":");
    return is_region(field) ? field : NULL;
}

typedef struct {
    const char *code, *message; /* either may be NULL */
} Refusal;

static Refusal read_refusal(Arena *arena, const char *body)
{
    const json_t *json = json_try(arena, body);
    const char *type = json_get_text(json, "__type");
    if (!type) {
        const Xml *xml = xml_parse(arena, body);
        return (Refusal){xml_text(xml, "Code"), xml_text(xml, "Message")};
    }
    const char *hash = strrchr(type, '#');
    const char *message = json_get_text(json, "message");
    return (Refusal){hash ? hash + 1 : type, message ? message : json_get_text(json, "Message")};
}

Status aws_fail_refused(Ctx *cx, const char *peer, const HttpReply *reply)
{
    Arena *arena = cx->arena;
    Refusal refusal = read_refusal(arena, reply->body);
    const char *code = refusal.code;
    bool transient = false;
    const char *hint = NULL;
    for (size_t i = 0; code && i < COUNT(known_errors); i++) {
        if (strstr(code, known_errors[i].code)) {
            transient = known_errors[i].transient;
            hint = known_errors[i].hint;
            break;
        }
    }

    /* Later lines can quote the signed request, and with it the session token. */
    const char *message = refusal.message ? refusal.message : "(no message)";
    message = arena_strndup(arena, message, strcspn(message, "\r\n"));

    Status kind = http_fail(cx, peer, reply, transient, code, message);
    if (hint)
        error_hint(cx, "%s", hint);
    return kind;
}

const char *aws_endpoint(Arena *arena, const char *service, const char *region)
{
    return arena_printf(arena, "https://%s.%s.amazonaws.com%s", service, region,
                        text_starts(region, "cn-") ? ".cn" : "");
}

Status aws_call(Ctx *cx, const S3Connection *aws, AwsRequest request, HttpReply *reply)
{
    Arena *arena = cx->arena;
    *reply = (HttpReply){0};
    if (!request.region)
        request.region = aws->region;
    if (!is_region(request.region))
        return FAIL_HINT(cx, ERR_UPSTREAM, "Give the connection a region such as us-east-1.",
                         "The connection has no usable AWS region.");

    S3Connection keys = *aws;
    if (aws->credentials == CREDENTIALS_AMBIENT)
        TRY(aws_ambient_keys(cx, &keys));
    Destination to = destination_choose(aws->credentials, aws->endpoint,
                                        aws_ambient_endpoint(arena, request.service),
                                        aws_endpoint(arena, request.service, request.region));
    request.endpoint = to.url;

    HttpRequest http = sigv4_sign(arena, &keys, &request, clock_now());
    http.peer = text_upper(arena, request.service);
    http.reach = to.reach;
    http.timeout_ms = request.timeout_ms;
    http.stream = request.stream;
    http.verbatim = request.range_length > 0 || request.stream;
    http.max_reply = MAX_REPLY + request.range_length;
    TRY(http_send(cx, &http, reply));
    return reply->status / 100 == 2 ? OK : aws_fail_refused(cx, http.peer, reply);
}

Status aws_fail_impostor(Ctx *cx, const char *service)
{
    return FAIL_HINT(cx, ERR_UPSTREAM, "Check the connection's endpoint.",
                     "The endpoint answered, but not as %s does.", service);
}
