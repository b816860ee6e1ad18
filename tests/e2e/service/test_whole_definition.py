"""Every field of a definition is taken, kept and planned for."""

from harness.pipeline import merge_patch

TOPIC = "arn:aws:sns:us-east-1:123456789012:files"
CSV = {
    "type": "csv",
    "delimiter": ";",
    "quote": "'",
    "header": False,
    "skip_lines": 1,
    "encoding": "UTF-8",
    "null_if": ["-"],
    "decimal_mark": ",",
}
COLUMNS = [
    {"name": "ID", "type": "NUMBER(38,0)"},
    {"name": "AT", "type": "TIMESTAMP_NTZ(6)", "format": "epoch_micros"},
]
MERGE = {"type": "merge", "keys": ["ID"]}
NOTIFICATION = {"channel": "hook", "events": ["run.*"], "details": ["rows"], "parameters": {"a": 1}}
INTERVALS = ("30s", "2h", 7, "cron 0 6 * * * UTC", "on_arrival")
LOADS = ("pipe", "copy", "direct")
OPERATIONS = [
    {"type": "overwrite", "snapshot": "folder", "on_error": "fail"},
    MERGE | {"order_by": ["AT"], "null_keys": "match"},
    MERGE | {"cdc": "goldengate", "mask_columns": ["ID", "AT"]},
    MERGE | {"cdc": "debezium"},
    MERGE | {"cdc": "dms"},
]


def snowflake_patches(schema):
    names = ("table", "stage", "pipe", "stream", "file_format")
    whole = {"delete_missing": True, "snapshot": "file"}
    return [
        {"description": "d", "labels": {"a": "b"}, "notifications": [NOTIFICATION]},
        {"source": {"format": CSV, "pattern": ".*", "load_history": False, "catch_up": False}},
        {"source": {"connection": "lake", "delete_after_load": True, "expect_every": "1h"}},
        {"source": {"sns_topic": TOPIC}},
        *(
            {"source": {"url": url, "notification_integration": "N"}}
            for url in ("gs://b/f/", "gcs://b/f/", "azure://a.blob.core.windows.net/c/f/")
        ),
        *({"source": {"format": {"type": each}}} for each in ("parquet", "json", "avro")),
        {"landing": {name: f"{schema}.OWN_{name}" for name in names} | {"retention": "7d"}},
        {"target": {"external_volume": "V", "columns": [COLUMNS[0] | {"from": "Key"}]}},
        {"task": {"name": f"{schema}.T", "warehouse": None, "rerun_attempts": 0}},
        *({"task": {"interval": each}} for each in INTERVALS),
        *({"load": load, "operation": MERGE | whole} for load in LOADS),
        *({"operation": each} for each in OPERATIONS),
        {"after": {"sql": ["SELECT 1"]}},
        {"after": {"procedure": f"{schema}.P"}},
    ]


def test_every_field_is_taken(api, pipeline, lakehouse, schema, webhook):
    api.post("/v1/channels", webhook.channel("hook")).expect(201)
    iceberg = [
        {"target": {"partition_by": ["day(AT)", "bucket(16, ID)"]}},
        *({"task": {"interval": each}} for each in INTERVALS),
        *({"operation": each} for each in OPERATIONS),
    ]
    for factory, patches in ((pipeline, snowflake_patches(schema)), (lakehouse, iceberg)):
        for patch in patches:
            definition = merge_patch(factory.definition(format="json", columns=COLUMNS), patch)
            saved = api.put("/v1/pipelines/orders", definition).expect(200, 201)
            assert api.put("/v1/pipelines/orders", saved).expect(200) == saved
            planned = api.post("/v1/plan", {"pipelines": [definition]}, offline=True).expect(200)
            assert planned["pipelines"][0]["steps"], patch
