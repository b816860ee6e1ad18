/* What a little of a file says about all of it. Any bytes at all may be passed. */
#pragma once

#include "firn/base/crypto.h"
#include "firn/model/column.h"
#include "firn/model/source.h"

/* A file that is read piece by piece. */
typedef struct {
    const char *name; /* for messages */
    int64_t size;
    /* Gives fewer than `length` bytes only where the file ends. They live in the context's arena.
     */
    Status (*read)(Ctx *cx, void *data, int64_t offset, size_t length, Bytes *out);
    void *data;
    bool fields_only; /* a sampler may leave out the rows, where they cost more to read */
} Blob;

Blob *blob_in_memory(Arena *arena, const char *name, Bytes bytes);

/* One of firn's own temporary files, which stays open as long as the arena. */
MUST Status blob_on_disk(Ctx *cx, const char *path, Blob *out);

/* Something that the sample could not settle, or that would surprise. */
typedef struct {
    const char *code;    /* one word for programs, such as "ambiguous_date" */
    const char *message; /* names the cause, and the field of a definition that settles it */
    const char *field;   /* the file's field that it concerns; may be NULL */
} Warning;

typedef LIST(Warning) WarningList;

typedef struct SampleField SampleField;
typedef LIST(SampleField) SampleFieldList;

struct SampleField {
    const char *name;   /* as the file spells it; NULL in a CSV with no header */
    Type type;          /* errs on the wide side; TYPE_NONE if no value was seen */
    const char *format; /* as Column.format; may be NULL */
    /* Of a record that a schema describes, to SAMPLE_LEVELS or deeper: for a change's images. */
    SampleFieldList members;
    bool is_unreadable; /* its values would come out wrong */
    int digits;         /* the most before the mark, of numbers written as text */
};

/* Three levels reach payload.after.id. */
enum { SAMPLE_ROWS = 20, SAMPLE_LEVELS = 3 };

typedef struct Excerpt Excerpt;

typedef struct {
    FormatType type;
    json_t *format; /* as `source.format` in a definition, with only what is not a default */
    SampleFieldList fields;
    /* Up to SAMPLE_ROWS lists, each with a value for each field. A number that a double would round
     * is a string. */
    json_t *rows;
    WarningList warnings;
    const Excerpt *excerpt; /* the text that was read, if it is JSON */
} Sample;

/* Reads a bounded amount, whatever the file's size. `known` is the format that a definition gives,
 * or NULL to find that out. ERR_MALFORMED, naming the file and the cause, if it cannot be read. */
typedef Status Sampler(Ctx *cx, const Blob *blob, const Format *known, Sample *out);

/* CSV, JSON lines or a JSON array, perhaps gzipped. */
MUST Sampler sample_text;
MUST Sampler sample_avro;
MUST Sampler sample_parquet;

/* Any of them, told by its first bytes. */
MUST Sampler sample_file;

/* The fields and warnings of the objects at `paths`, such as "payload.after", in all the records
 * that were read for a sample of JSON. */
MUST Status sample_within(Ctx *cx, const Sample *sample, TextList paths, Sample *out);
