#pragma once

#include "firn/net/http.h"

/* Turns a refusal into the context's error: Snowflake's own words, and what to do about them. */
MUST Status failure_report(Ctx *cx, const HttpReply *reply);

/* Whether the context's error says that what was named is missing, or closed to the role. */
bool failure_is_denial(const Ctx *cx);
