-- A pipeline is read far more often than it changes, so what it shows is worked out on writing.

ALTER TABLE pipelines ADD later_status json; -- the memo's `status`, which is large to look through
UPDATE pipelines SET later_status = memo->'status' WHERE strpos(memo::text, '"status"') > 0;

-- As before, but with no spaces.
CREATE OR REPLACE FUNCTION conditions_of(pipeline bigint) RETURNS json LANGUAGE sql STABLE AS $$
    SELECT ('[' || coalesce(string_agg(row_to_json(shown)::text, ','), '') || ']')::json
    FROM (SELECT type, status, reason, message,
                 rfc3339(checked_at) AS checked_at, rfc3339(changed_at) AS changed_at
          FROM conditions_now WHERE pipeline_id = pipeline
          ORDER BY array_position('{Pipe,Stream,Task,Files,Objects,Schema,Fresh}', type)) AS shown
$$;

-- What health_of() and conditions_of() give, until the next of the conditions is overdue.
CREATE TABLE standings (
    pipeline_id bigint PRIMARY KEY REFERENCES pipelines ON DELETE CASCADE,
    health      text,
    conditions  text,
    good_until  timestamptz
) WITH (fillfactor = 50);

-- The first statement only takes locks, so that the second sees what their last holder wrote.
CREATE FUNCTION restate() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO standings SELECT DISTINCT pipeline_id FROM written ORDER BY 1
    ON CONFLICT (pipeline_id) DO UPDATE SET health = NULL WHERE false;

    UPDATE standings AS kept
    SET health = health_of(pipeline_id), conditions = conditions_of(pipeline_id),
        good_until = (SELECT min(good_until) FROM conditions
                      WHERE pipeline_id = kept.pipeline_id AND good_until > now())
    WHERE pipeline_id = ANY (ARRAY(SELECT DISTINCT pipeline_id FROM written));
    RETURN NULL;
END $$;

CREATE TRIGGER inserted AFTER INSERT ON conditions REFERENCING NEW TABLE AS written
    EXECUTE FUNCTION restate();
CREATE TRIGGER updated AFTER UPDATE ON conditions REFERENCING NEW TABLE AS written
    EXECUTE FUNCTION restate();
UPDATE conditions SET good_until = good_until;

CREATE VIEW pipelines_now AS
    SELECT id, name, revision, definition, labels, published_revision, state, status, later_status,
           CASE WHEN good_until <= now() THEN health_of(id)
                ELSE coalesce(health, 'unknown') END AS health,
           CASE WHEN good_until <= now() THEN conditions_of(id)::text
                ELSE coalesce(conditions, '[]') END AS conditions
    FROM pipelines LEFT JOIN standings ON pipeline_id = id;

CREATE INDEX ON pipelines USING gin (labels jsonb_path_ops);
CREATE INDEX ON operations (state, seq) WHERE state <> 'succeeded';
