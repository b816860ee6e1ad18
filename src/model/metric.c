#include "firn/model/metric.h"

#include <inttypes.h>
#include <string.h>

#include "firn/base/text.h"

static void write_label(Buf *out, const char *name, const char *text)
{
    buf_puts(out, name);
    buf_puts(out, "=\"");
    for (; *text; text++) {
        if (strchr("\\\"\n", *text))
            buf_putc(out, '\\');
        buf_putc(out, (char)(*text == '\n' ? 'n' : *text));
    }
    buf_putc(out, '"');
}

void metric_add(Buf *out, const char *name, json_t *sample)
{
    const char *label;
    json_t *member;
    size_t labels = 0;
    buf_puts(out, name);
    json_object_foreach (sample, label, member) {
        if (!json_is_string(member))
            continue;
        buf_putc(out, labels++ ? ',' : '{');
        write_label(out, label, json_string_value(member));
    }
    buf_printf(out, "%s %" PRId64 "\n", labels ? "}" : "", json_get_int(sample, "value"));
}

void metric_begin(Buf *out, Metric metric)
{
    buf_printf(out, "# HELP %s %s\n# TYPE %s %s\n", metric.name, metric.help, metric.name,
               text_ends(metric.name, "_total") ? "counter" : "gauge");
}
