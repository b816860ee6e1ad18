-- The connection or channel that a job calls. A replica works on only so many jobs of one party at
-- once, so one that is slow holds up no other.

ALTER TABLE jobs ADD party text COLLATE "C" NOT NULL DEFAULT '';

UPDATE jobs SET party = channel FROM deliveries WHERE deliveries.id = subject;
UPDATE jobs SET party = connection FROM watches WHERE subject IN (watches.id, surveyor);
UPDATE jobs SET party = definition->'target'->>'connection'
FROM (SELECT id, pipeline_id FROM operations UNION ALL SELECT id, pipeline_id FROM timers) AS work
    JOIN pipelines ON pipelines.id = pipeline_id
WHERE work.id = subject;
