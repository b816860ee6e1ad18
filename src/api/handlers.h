/* The handlers, a line for each file. api/openapi.yaml says what they answer. */
#pragma once

#include "firn/store/operations.h"
#include "routes.h"

#define EVENT_STREAM_TYPE "text/event-stream"

Handler get_health, get_readiness, get_document;
Handler get_console;
Handler list_resources, get_resource, save_resource, delete_resource;
Handler test_connection, test_channel;
Handler browse_warehouse, browse_files;
Handler list_pipelines, get_pipeline, save_pipeline, patch_pipeline, list_revisions, list_runs;
Handler list_fleet;
Handler validate_draft, get_draft_setup, sample_draft_messages;
Handler list_files;
Handler infer_columns;
Handler list_rejects;
Handler plan_pipelines;
Handler get_diagnosis;
Handler get_setup;
Handler finish_upload;
Handler list_operations, get_operation, create_operation, cancel_operation;
Handler list_events, list_deliveries, get_delivery, retry_delivery;
Handler stream_events;
Handler get_metrics;
Handler list_tokens, get_token, get_own_token, create_token, delete_token;
Handler list_audit;
Handler rotate_master_key;

/* Notes in the reply which fields differ. `at` is "". */
void audit_compare(Arena *arena, const char *at, const json_t *from, const json_t *to,
                   Reply *reply);

/* Records a request that changes something. */
MUST Status audit_request(Ctx *cx, const Request *request, const Reply *reply);

/* Makes every check that an upload can fail before its body, and opens `upload`. */
MUST Status admit_upload(Ctx *cx, Request *request);

/* Answers 202 with the operation. */
MUST Status accept_operation(Ctx *cx, const Operation *operation, Reply *reply);

MUST Status refuse_if_deleting(Ctx *cx, const StoredPipeline *stored);

/* The pipeline that the URL names, which must exist. */
MUST Status find_named_pipeline(Ctx *cx, const Request *request, StoredPipeline *stored);

/* Locks the pipeline that the URL names, which must exist and pass If-Match. */
MUST Status lock_named_pipeline(Ctx *cx, const Request *request, StoredPipeline *stored);

/* Decodes a definition, and checks that the connections and channels that it names exist. */
MUST Status read_definition(Ctx *cx, Db *db, json_t *given, Pipeline *out);

/* Answers with what an admin must do before a revision, saved or not, can run. */
MUST Status describe_setup(Ctx *cx, const Request *request, const StoredPipeline *stored,
                           const Pipeline *pipeline, Reply *reply);
