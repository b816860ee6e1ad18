#include "firn/model/metric.h"
#include "unit.h"

TEST(labels_are_escaped_and_a_sample_may_have_none)
{
    Buf out = {.arena = arena};
    metric_begin(&out, (Metric){"m_total", "Help."});
    metric_add(&out, "m_total",
               JSON(arena, "{s:s, s:i, s:s}", "a", "\"\\\né", "value", 7, "b", ""));
    metric_add(&out, "m_total", JSON(arena, "{s:i}", "value", 0));
    assert_string_equal(buf_text(&out), "# HELP m_total Help.\n# TYPE m_total counter\n"
                                        "m_total{a=\"\\\"\\\\\\né\",b=\"\"} 7\nm_total 0\n");
}

RUN_TESTS(CASE(labels_are_escaped_and_a_sample_may_have_none))
