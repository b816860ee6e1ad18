-- Postgres plans a scalar SQL function anew for each statement, and this kind only with its caller.
-- Good news of the files alone, before the objects have been looked at, is not enough for health.
CREATE FUNCTION standing_of(pipeline bigint) RETURNS TABLE (health text, conditions text)
LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN bool_or(status = 'False') THEN 'degraded'
                WHEN bool_and(status = 'True') AND bool_or(type = 'Objects') THEN 'healthy'
                ELSE 'unknown' END,
           '[' || coalesce(string_agg(row_to_json(shown)::text, ','), '') || ']'
    FROM (SELECT type,
                 CASE WHEN is_fresh THEN status ELSE 'Unknown' END AS status,
                 CASE WHEN is_fresh THEN reason ELSE 'NotChecked' END AS reason,
                 CASE WHEN is_fresh THEN message
                      ELSE 'The check is overdue. See that a worker runs, and read its log.'
                 END AS message,
                 rfc3339(checked_at) AS checked_at,
                 rfc3339(CASE WHEN is_fresh OR status = 'Unknown' THEN changed_at ELSE good_until END)
                     AS changed_at
          FROM conditions, LATERAL (SELECT good_until > now() AS is_fresh) AS age
          WHERE pipeline_id = pipeline
          ORDER BY array_position('{Pipe,Stream,Task,Files,Objects,Schema,Fresh}', type)) AS shown
$$;

DROP FUNCTION health_of, conditions_of;
DROP VIEW conditions_now;

CREATE INDEX ON pipelines USING gin (labels jsonb_path_ops);
CREATE INDEX ON operations (state, seq) WHERE state <> 'succeeded';
