#include "findings.h"

#include "firn/base/clock.h"
#include "firn/model/wiring.h"

/* "\"a.csv\"", or "\"a.csv\" and 2 more files". */
static const char *some_files(Arena *arena, const char *first, int64_t count)
{
    if (count == 1)
        return arena_printf(arena, "\"%s\"", first);
    return arena_printf(arena, "\"%s\" and %lld more file%s", first, (long long)count - 1,
                        count == 2 ? "" : "s");
}

static Finding unheard(Arena *arena, const StoredPipeline *stored, const Source *source,
                       int64_t since)
{
    const char *time = clock_rfc3339(arena, since);
    const char *channel = json_get_text(stored->status, "notification_channel");
    return (Finding){
        CONDITION_FILES,
        LINK_NOTIFICATION,
        VERDICT_BAD,
        "NoNotifications",
        arena_printf(arena,
                     "The pipe heard nothing of a file written at %s, nor of any since. This "
                     "clears when it hears of one.",
                     time),
        JSON(arena, "{s:s, s:s*}", "unheard_file_modified", time, "notification_channel", channel),
        wiring_fix(arena, source, channel),
    };
}

static Finding missed(Arena *arena, const FileSummary *summary)
{
    int64_t count = summary->counts[FILE_MISSED];
    return (Finding){
        CONDITION_FILES,
        LINK_NOTIFICATION,
        VERDICT_BAD,
        "FilesMissed",
        arena_printf(arena,
                     "The pipe has passed over %s: a notification was lost, or a file was written "
                     "again under a name that the pipe knows.",
                     some_files(arena, summary->first_missed, count)),
        JSON(arena, "{s:I, s:s}", "missed", (json_int_t)count, "first", summary->first_missed),
        {"Backfill loads them. With source.catch_up, firn does so by itself.", "backfill"},
    };
}

static Finding failed(Arena *arena, const FileSummary *summary)
{
    int64_t count = summary->counts[FILE_FAILED];
    return (Finding){
        CONDITION_FILES,
        LINK_PIPE,
        VERDICT_BAD,
        "FilesFailed",
        arena_printf(arena, "%s could not be read.",
                     some_files(arena, summary->first_failed, count)),
        JSON(arena, "{s:I, s:s}", "failed", (json_int_t)count, "first", summary->first_failed),
        {"/files?state=failed has each error. Write a corrected file under the same name, or "
         "delete it; or change source.format or source.pattern, and publish."},
    };
}

static Finding freshness(Arena *arena, const StoredPipeline *stored, const Source *source,
                         const Survey *survey)
{
    Finding finding = {CONDITION_FRESH, LINK_BUCKET, VERDICT_GOOD, "NotExpected",
                       "No file is expected by any time."};
    if (!source->expect_every || stored->resting_state != STATE_RUNNING)
        return finding;

    const char *since = clock_rfc3339(arena, clock_now() - survey->quiet_ms);
    finding.evidence = JSON(arena, "{s:s}", "quiet_since", since);
    finding.reason = "OnTime";
    finding.message = "A file has come within source.expect_every.";
    if (survey->quiet_ms <= source->expect_every)
        return finding;
    finding.verdict = VERDICT_BAD;
    finding.reason = "NoRecentFile";
    finding.message = arena_printf(arena, "No file has come to %s within source.expect_every.",
                                   source->folder.url);
    finding.fix.advice = "Check what writes the files, and that their names match source.pattern.";
    return finding;
}

bool survey_has_seen(const Survey *survey)
{
    return survey->checked_at && !json_object_get(survey->notes, NOTE_PROBLEM);
}

Finding survey_unknown(ConditionType condition, const json_t *problem)
{
    const char *hint = json_get_text(problem, "hint");
    return (Finding){condition,
                     LINK_BUCKET,
                     VERDICT_UNKNOWN,
                     problem ? "CheckFailed" : "NotChecked",
                     problem ? json_get_text(problem, "detail")
                             : "The files are yet to be looked at.",
                     .fix = {hint ? hint : "Ask again in a moment."}};
}

FindingList survey_findings(Arena *arena, const StoredPipeline *stored, const Pipeline *published,
                            const Survey *survey, const FileSummary *summary)
{
    const Source *source = &published->source;
    FindingList findings = {0};
    if (!survey_has_seen(survey)) {
        const json_t *problem = json_object_get(survey->notes, NOTE_PROBLEM);
        PUSH(arena, findings, survey_unknown(CONDITION_FILES, problem));
        PUSH(arena, findings, survey_unknown(CONDITION_FRESH, problem));
        return findings;
    }

    int64_t deaf_since = json_get_int(survey->notes, NOTE_UNHEARD);
    if (deaf_since && published->load == LOAD_PIPE)
        PUSH(arena, findings, unheard(arena, stored, source, deaf_since));
    if (summary->first_missed && !json_get_bool(survey->notes, NOTE_CATCHING_UP))
        PUSH(arena, findings, missed(arena, summary));
    if (summary->first_failed)
        PUSH(arena, findings, failed(arena, summary));
    if (findings.count == 0)
        PUSH(arena, findings,
             (Finding){CONDITION_FILES, LINK_NOTIFICATION, VERDICT_GOOD,
                       summary->first_missed ? "CatchingUp" : "AccountedFor",
                       summary->first_missed ? "Files that the pipe missed are being loaded."
                                             : "No file has failed or been missed.",
                       JSON(arena, "{s:I}", "listed", (json_int_t)summary->listed)});
    PUSH(arena, findings, freshness(arena, stored, source, survey));
    return findings;
}
