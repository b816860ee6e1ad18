#include "firn/formats/value.h"

#include <math.h>
#include <strings.h>

#include "firn/base/buf.h"
#include "firn/base/text.h"

enum { MAX_DECIMAL_BYTES = 32, MAX_DECIMAL_DIGITS = 80, FEW_MEMBERS = 16 };

Value value_of(ValueKind kind, const char *text)
{
    return (Value){kind, .text = text, .length = strlen(text)};
}

Value value_of_unscaled(Arena *arena, Bytes bytes, int64_t scale)
{
    if (bytes.length > MAX_DECIMAL_BYTES || scale < 0 || scale >= MAX_DECIMAL_DIGITS)
        return (Value){VALUE_OPAQUE};
    bool negative = bytes.length > 0 && bytes.data[0] >= 0x80;
    unsigned char digits[MAX_DECIMAL_DIGITS] = {0}; /* the lowest first */
    int64_t count = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned carry = negative ? 0xFFU - bytes.data[i] + (i + 1 == bytes.length) : bytes.data[i];
        for (int64_t place = 0; place < count || carry; place++) {
            carry += (unsigned)digits[place] << 8;
            digits[place] = carry % 10;
            carry /= 10;
            count += place == count;
        }
    }
    char *text = arena_alloc(arena, MAX_DECIMAL_DIGITS + sizeof "-."), *at = text;
    if (negative)
        *at++ = '-';
    for (int64_t place = count > scale ? count - 1 : scale; place >= 0; place--) {
        if (place + 1 == scale)
            *at++ = '.';
        *at++ = (char)('0' + digits[place]);
    }
    return value_of(VALUE_NUMBER, text);
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const Value *const *)a)->name, (*(const Value *const *)b)->name);
}

static int by_name_in_any_case(const void *a, const void *b)
{
    int order = strcasecmp((*(const Value *const *)a)->name, (*(const Value *const *)b)->name);
    return order ? order : by_name(a, b);
}

static const Value **sorted(Arena *arena, const Value *object, comparison_fn_t compare)
{
    const Value **members =
        (const Value **)arena_alloc(arena, (object->items.count + 1) * sizeof *members);
    for (size_t i = 0; i < object->items.count; i++)
        members[i] = &object->items.items[i];
    qsort((void *)members, object->items.count, sizeof *members, compare);
    return members;
}

static bool are_distinct(Value *object, const char *a, const char *b)
{
    if ((*a | ' ') != (*b | ' ') || strcasecmp(a, b) != 0)
        return true;
    object->has_twins = true;
    return !*a || strcmp(a, b) != 0;
}

bool value_check_names(Arena *arena, Value *object)
{
    bool distinct = true;
    if (object->items.count > FEW_MEMBERS) {
        const Value **members = sorted(arena, object, by_name_in_any_case);
        for (size_t i = 1; i < object->items.count; i++)
            distinct &= are_distinct(object, members[i - 1]->name, members[i]->name);
        return distinct;
    }
    EACH (member, object->items)
        for (const Value *earlier = object->items.items; earlier < member; earlier++)
            distinct &= are_distinct(object, earlier->name, member->name);
    return distinct;
}

bool value_is_given(const Value *value)
{
    return value && value->kind != VALUE_NULL;
}

const Value *value_get(const Value *object, const char *name)
{
    if (object && object->kind == VALUE_OBJECT)
        EACH (member, object->items)
            if (*member->name == *name && strcmp(member->name, name) == 0)
                return member;
    return NULL;
}

const Value *value_find(const Value *object, const char *name, size_t *hint)
{
    if (!object || object->kind != VALUE_OBJECT)
        return NULL;
    const Value *members = object->items.items;
    const Value *exact = object->has_twins ? value_get(object, name) : NULL;
    if (exact)
        return exact;
    if (!object->has_twins && *hint < object->items.count &&
        strcasecmp(members[*hint].name, name) == 0)
        return &members[*hint];
    for (size_t i = 0; i < object->items.count; i++)
        if (strcasecmp(members[i].name, name) == 0)
            return &members[*hint = i];
    return NULL;
}

/* The fewest digits that read back as the same number. */
static const char *real_text(Arena *arena, double real)
{
    if (!isfinite(real))
        return isnan(real) ? "NaN" : real > 0 ? "inf" : "-inf";
    /* A key may be a long in one file and a double in the next. */
    if (fabs(real) < 0x1p53 && real == trunc(real))
        return arena_printf(arena, "%.0f", real);
    for (int digits = 15;; digits++) {
        const char *text = arena_printf(arena, "%.*g", digits, real);
        if (digits == 17 || strtod(text, NULL) == real)
            return text;
    }
}

/* 1.50 and 1.5 are one number, and so must be one text. */
static const char *number_text(Arena *arena, const Value *number)
{
    size_t length = number->length;
    if (number->text[length - 1] != '0' || !strchr(number->text, '.') ||
        strpbrk(number->text, "eE"))
        return number->text;
    while (number->text[length - 1] == '0')
        length--;
    return arena_strndup(arena, number->text, length - (number->text[length - 1] == '.'));
}

const char *value_text(Arena *arena, const Value *value)
{
    bool is_whole = true;
    const char *json;
    switch (value ? value->kind : VALUE_NULL) {
    case VALUE_NULL:
    case VALUE_OPAQUE:
        return NULL;
    case VALUE_NUMBER:
        return number_text(arena, value);
    case VALUE_REAL:
        return real_text(arena, value->real);
    case VALUE_BYTES:
        return text_upper(
            arena, hex_encode(arena, (Bytes){(const unsigned char *)value->text, value->length}));
    case VALUE_ARRAY:
    case VALUE_OBJECT:
        json = value_json(arena, value, &is_whole);
        return is_whole ? json : NULL;
    default:
        return strlen(value->text) == value->length ? value->text : NULL;
    }
}

static void write_string(Buf *out, const char *text, size_t length)
{
    static const char *const escapes[] = {
        ['"'] = "\\\"", ['\\'] = "\\\\", ['\n'] = "\\n", ['\r'] = "\\r", ['\t'] = "\\t",
    };
    size_t written = 0;
    buf_putc(out, '"');
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        buf_add(out, text + written, i - written);
        written = i + 1;
        if (escapes[byte])
            buf_puts(out, escapes[byte]);
        else
            buf_printf(out, "\\u%04x", byte);
    }
    buf_add(out, text + written, length - written);
    buf_putc(out, '"');
}

static void write_value(Buf *out, const Value *value, bool *is_whole);

static void write_items(Buf *out, const Value *value, bool *is_whole)
{
    const Value **members = value->kind == VALUE_OBJECT ? sorted(out->arena, value, by_name) : NULL;
    buf_putc(out, members ? '{' : '[');
    for (size_t i = 0; i < value->items.count; i++) {
        buf_add(out, ",", i > 0);
        if (members) {
            write_string(out, members[i]->name, strlen(members[i]->name));
            buf_putc(out, ':');
        }
        write_value(out, members ? members[i] : &value->items.items[i], is_whole);
    }
    buf_putc(out, members ? '}' : ']');
}

static void write_value(Buf *out, const Value *value, bool *is_whole)
{
    ValueKind kind = value->kind;
    if (kind == VALUE_ARRAY || kind == VALUE_OBJECT) {
        write_items(out, value, is_whole);
    } else if (kind == VALUE_TEXT || kind == VALUE_MOMENT) {
        write_string(out, value->text, value->length);
    } else if (kind == VALUE_NULL || kind == VALUE_OPAQUE) {
        buf_puts(out, "null");
        *is_whole &= kind == VALUE_NULL;
    } else {
        bool is_quoted = kind == VALUE_BYTES || (kind == VALUE_REAL && !isfinite(value->real));
        buf_add(out, "\"", is_quoted);
        buf_puts(out, value_text(out->arena, value));
        buf_add(out, "\"", is_quoted);
    }
}

const char *value_json(Arena *arena, const Value *value, bool *is_whole)
{
    Buf out = {.arena = arena};
    write_value(&out, value, is_whole ? is_whole : &(bool){true});
    return buf_text(&out);
}
