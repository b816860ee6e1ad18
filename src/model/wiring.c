#include "firn/model/wiring.h"

#include <string.h>

#include "firn/base/buf.h"
#include "firn/base/text.h"
#include "firn/model/name.h"

/* S3 takes a filter in the form that its events give a key. */
static const char *s3_filter(Arena *arena, const char *prefix)
{
    Buf encoded = {.arena = arena};
    for (; *prefix; prefix++) {
        if (strchr(ALPHANUMERIC "-_./ ", *prefix))
            buf_putc(&encoded, (char)(*prefix == ' ' ? '+' : *prefix));
        else
            buf_printf(&encoded, "%%%02X", (unsigned char)*prefix);
    }
    return buf_text(&encoded);
}

/* Every kind of creation, since a large file comes in parts and not by a PUT. */
static json_t *s3_rule(Arena *arena, const char *kind, const char *arn, const char *prefix)
{
    json_t *rule = JSON(arena, "{s+:s, s:[s]}", kind, "Arn", arn, "Events", "s3:ObjectCreated:*");
    if (*prefix)
        json_object_set(rule, "Filter",
                        JSON(arena, "{s:{s:[{s:s, s:s}]}}", "Key", "FilterRules", "Name", "prefix",
                             "Value", s3_filter(arena, prefix)));
    return JSON(arena, "{s+:[O]}", kind, "Configurations", rule);
}

static Fix s3_fix(Arena *arena, const Source *source, const char *channel)
{
    const char *arn = source->sns_topic ? source->sns_topic : channel;
    if (!arn)
        return (Fix){"Publish the pipeline, and then send the bucket's s3:ObjectCreated:* events "
                     "to its status.notification_channel."};
    return (Fix){
        arena_printf(arena,
                     "Add this rule to those of bucket %s: `aws s3api "
                     "put-bucket-notification-configuration` replaces them all.%s",
                     source->folder.bucket,
                     source->sns_topic ? " The topic's policy must let the bucket publish, and "
                                         "Snowflake subscribe."
                                       : ""),
        .bucket_rule =
            s3_rule(arena, source->sns_topic ? "Topic" : "Queue", arn, source->folder.prefix)};
}

Fix wiring_fix(Arena *arena, const Source *source, const char *channel)
{
    const Folder *folder = &source->folder;
    if (folder->cloud == CLOUD_S3)
        return s3_fix(arena, source, channel);

    const char *integration = source->notification_integration
                                  ? identifier_text(arena, source->notification_integration)
                                  : "source.notification_integration";
    if (folder->cloud == CLOUD_AZURE)
        return (Fix){arena_printf(arena,
                                  "Add an Event Grid subscription that sends the BlobCreated "
                                  "events of container %s to the storage queue of %s.",
                                  folder->bucket, integration)};
    return (Fix){arena_printf(arena,
                              "Give bucket %s this notification, with the topic that the "
                              "subscription of %s reads. Nothing else may read that subscription.",
                              folder->bucket, integration),
                 .bucket_rule =
                     JSON(arena, "{s:[s], s:s, s:s}", "event_types", "OBJECT_FINALIZE",
                          "payload_format", "JSON_API_V1", "object_name_prefix", folder->prefix)};
}
