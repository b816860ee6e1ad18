#include "firn/base/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "firn/base/text.h"

int64_t clock_from_timespec(struct timespec time)
{
    return SECONDS(time.tv_sec) + time.tv_nsec / 1000000;
}

static int64_t read_clock(clockid_t id)
{
    struct timespec now;
    clock_gettime(id, &now);
    return clock_from_timespec(now);
}

int64_t clock_now(void)
{
    return read_clock(CLOCK_REALTIME);
}

int64_t clock_steady(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

struct timespec clock_deadline(int64_t ms)
{
    enum { NS_PER_MS = 1000000, NS_PER_S = 1000000000 };
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t ns = now.tv_nsec + (ms > 0 ? ms : 0) * NS_PER_MS;
    return (struct timespec){now.tv_sec + ns / NS_PER_S, ns % NS_PER_S};
}

void clock_sleep(int64_t ms)
{
    struct timespec left = {.tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

const char *clock_rfc3339(Arena *arena, int64_t time)
{
    time_t seconds = time / 1000;
    struct tm parts = {0};
    gmtime_r(&seconds, &parts);
    return arena_printf(arena, "%04d-%02d-%02dT%02d:%02d:%02d.%03dZ", parts.tm_year + 1900,
                        parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec,
                        (int)(time % 1000));
}

bool clock_parse_http(const char *text, int64_t *time)
{
    struct tm parts = {0};
    if (!text || !strptime(text, "%a, %d %b %Y %H:%M:%S GMT", &parts))
        return false;
    *time = SECONDS(timegm(&parts));
    return true;
}

bool clock_parse_rfc3339(const char *text, int64_t *time)
{
    struct tm parts = {0}, zone = {0};
    const char *rest = text ? strptime(text, "%Y-%m-%dT%H:%M:%S", &parts) : NULL;
    if (!rest || !strptime(rest + strspn(rest, "." DIGITS), "%z", &zone))
        return false;
    *time = SECONDS(timegm(&parts) - zone.tm_gmtoff);
    return true;
}

bool duration_parse(const char *text, int64_t *ms)
{
    static const struct {
        const char *name;
        int64_t ms;
    } units[] = {{"ms", 1}, {"s", SECONDS(1)}, {"m", MINUTES(1)}, {"h", HOURS(1)}, {"d", DAYS(1)}};

    size_t digits = text ? strspn(text, DIGITS) : 0;
    if (digits == 0 || digits > 9)
        return false;
    for (size_t i = 0; i < COUNT(units); i++) {
        if (text_equal(text + digits, units[i].name)) {
            *ms = strtoll(text, NULL, 10) * units[i].ms;
            return true;
        }
    }
    return false;
}

int64_t backoff(int attempt, int64_t first, int64_t limit)
{
    int64_t wait = first;
    for (int i = 1; i < attempt && wait < limit; i++)
        wait *= 2;
    if (wait > limit)
        wait = limit;
    uint32_t chance = 0;
    if (getentropy(&chance, sizeof chance) != 0)
        return wait;
    return wait - chance % (wait / 2 + 1);
}
