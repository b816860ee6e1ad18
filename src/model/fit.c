#include "firn/model/fit.h"

#include <strings.h>

#include "firn/base/crypto.h"
#include "firn/base/text.h"

static const char *snapshot_marks[] = {"true", "first", "first_in_data_collection",
                                       "last_in_data_collection", "last"};
const TextList fit_snapshot_marks = {snapshot_marks, COUNT(snapshot_marks)};

const char *fit_value_reason(Arena *arena, const Cdc *cdc, const Column *column)
{
    const char *type = type_text(arena, column->type);
    if (column->format)
        return arena_printf(arena, "the value is not a %s written as %s", type, column->format);
    if (type_is_temporal(column->type))
        return arena_printf(arena,
                            "the value is not a %s in ISO 8601 form; if it is written "
                            "another way, set the column's format",
                            type);
    if (column->type.family == TYPE_NUMBER && cdc->traits & CDC_CONNECT)
        return arena_printf(arena,
                            "the value does not fit %s; if it is a base64 decimal with no schema "
                            "and of this scale, set the column's format to base64",
                            type);
    return arena_printf(arena, "the value does not fit %s", type);
}

const char *fit_mask_reason(Arena *arena, size_t letters)
{
    return arena_printf(arena,
                        "the mask does not have %zu letters; if the table has changed, "
                        "publish again or set mask_columns",
                        letters);
}

bool fit_is_ranked(const Cdc *cdc)
{
    return cdc_has_position(cdc) || cdc->traits & CDC_FULL_LOADS;
}

size_t fit_mask_place(TextList mask_columns, const Column *column)
{
    size_t place = 0;
    for (size_t i = mask_columns.count; i > 0; i--) {
        const char *field = mask_columns.items[i - 1];
        bool is_alike = !strcasecmp(field, column->from) || !strcasecmp(field, column->name);
        if (text_equal(field, column->from) || (!place && is_alike))
            place = i;
    }
    return place;
}

TextList fit_placeholders(Arena *arena, const Cdc *cdc, Type type)
{
    const char *text = cdc->unavailable;
    Bytes bytes = bytes_of(text);
    const char *base64 = base64_encode(arena, bytes);
    const char *hex = text_upper(arena, hex_encode(arena, bytes));
    TextList forms = {0};
    PUSH(arena, forms, text);
    if (type.family == TYPE_BINARY || type.family == TYPE_VARCHAR || type.family == TYPE_VARIANT) {
        PUSH(arena, forms, base64);
        PUSH(arena, forms, hex);
    }
    if (type_is_nested(type) || type.family == TYPE_VARCHAR) {
        json_t *numbers = JSON(arena, "[]");
        for (size_t i = 0; i < bytes.length; i++)
            json_array_append_new(numbers, json_integer(bytes.data[i]));
        /* The one element of an array of texts, of bytes or of UUIDs. */
        const char *elements[] = {text, base64, hex, crypto_name_uuid(arena, bytes)};
        for (size_t i = 0; i < COUNT(elements) && elements[i]; i++)
            PUSH(arena, forms, json_write(arena, JSON(arena, "[s]", elements[i]), 0));
        PUSH(arena, forms, json_write(arena, JSON(arena, "{s:s}", text, text), 0));
        PUSH(arena, forms, json_write(arena, numbers, 0));
    }
    return forms;
}
