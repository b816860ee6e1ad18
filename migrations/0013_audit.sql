-- Who changed what. It holds the names of fields, and never their values.
CREATE TABLE audit (
    seq        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    created_at timestamptz NOT NULL DEFAULT now(),
    actor      text NOT NULL,
    subject    text NOT NULL, -- such as pipelines/orders
    document   json NOT NULL
);
CREATE INDEX ON audit (subject, seq);
CREATE INDEX ON audit (created_at);

-- A reply is now sealed together with the digest of its request, so that both can change keys.
DELETE FROM replays;
ALTER TABLE replays DROP fingerprint;
