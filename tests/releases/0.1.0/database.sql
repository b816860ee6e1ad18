SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.conditions_of(pipeline bigint) RETURNS json
    LANGUAGE sql STABLE
    AS $$
    SELECT ('[' || coalesce(string_agg(row_to_json(shown)::text, ','), '') || ']')::json
    FROM (SELECT type, status, reason, message,
                 rfc3339(checked_at) AS checked_at, rfc3339(changed_at) AS changed_at
          FROM conditions_now WHERE pipeline_id = pipeline
          ORDER BY array_position('{Pipe,Stream,Task,Files,Objects,Schema,Fresh}', type)) AS shown
$$;
CREATE FUNCTION public.epoch_of(pipeline bigint) RETURNS bigint
    LANGUAGE sql STABLE
    AS $_$
    SELECT CASE WHEN count(*) = count(finished_at) THEN coalesce(max(seq), 0) + 1 END
    FROM operations
    WHERE pipeline_id = $1 AND kind IN ('publish', 'start', 'stop', 'repair', 'rebuild', 'delete')
$_$;
CREATE FUNCTION public.health_of(pipeline bigint) RETURNS text
    LANGUAGE sql STABLE
    AS $$
    SELECT CASE WHEN bool_or(status = 'False') THEN 'degraded'
                WHEN bool_and(status = 'True') AND bool_or(type = 'Objects') THEN 'healthy'
                ELSE 'unknown' END
    FROM conditions_now WHERE pipeline_id = pipeline
$$;
CREATE FUNCTION public.lag_of(pipeline bigint) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$
    SELECT greatest(0, floor(extract(epoch FROM now() - min(first_seen_at))))::bigint
    FROM files
    WHERE pipeline_id = pipeline AND state IN ('waiting', 'landed', 'missed')
        AND (in_source OR state = 'landed')
$$;
CREATE FUNCTION public.number_event() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('events', 0));
    UPDATE events SET seq = DEFAULT WHERE id = NEW.id;
    RETURN NULL;
END $$;
CREATE FUNCTION public.restate() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION public.rfc3339(timestamp with time zone) RETURNS text
    LANGUAGE sql STABLE
    AS $_$
    SELECT to_char($1 AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')
$_$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.audit (
    seq bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    subject text NOT NULL,
    document json NOT NULL
);
ALTER TABLE public.audit ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.claims (
    pipeline_id bigint NOT NULL,
    revision bigint NOT NULL,
    connection text NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    shared boolean NOT NULL
);
CREATE TABLE public.conditions (
    pipeline_id bigint NOT NULL,
    type text NOT NULL,
    status text NOT NULL,
    reason text NOT NULL,
    message text NOT NULL,
    faults jsonb NOT NULL,
    checked_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    good_until timestamp with time zone NOT NULL,
    CONSTRAINT conditions_status_check CHECK ((status = ANY (ARRAY['True'::text, 'False'::text, 'Unknown'::text])))
)
WITH (fillfactor='50');
CREATE VIEW public.conditions_now AS
 SELECT conditions.pipeline_id,
    conditions.type,
    conditions.status,
    conditions.reason,
    conditions.message,
    conditions.checked_at,
    conditions.changed_at
   FROM public.conditions
  WHERE (conditions.good_until > now())
UNION ALL
 SELECT conditions.pipeline_id,
    conditions.type,
    'Unknown'::text AS status,
    'NotChecked'::text AS reason,
    'The check is overdue. See that a worker runs, and read its log.'::text AS message,
    conditions.checked_at,
        CASE conditions.status
            WHEN 'Unknown'::text THEN conditions.changed_at
            ELSE conditions.good_until
        END AS changed_at
   FROM public.conditions
  WHERE (conditions.good_until <= now());
CREATE TABLE public.deliveries (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    event uuid NOT NULL,
    type text NOT NULL,
    pipeline text NOT NULL,
    channel text NOT NULL,
    message_id text NOT NULL,
    body text NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    error json,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    CONSTRAINT deliveries_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'delivered'::text, 'failed'::text])))
);
ALTER TABLE public.deliveries ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.deliveries_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    type text NOT NULL,
    pipeline text NOT NULL,
    document json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.events ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.events_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.files (
    pipeline_id bigint NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    size bigint NOT NULL,
    modified_ms bigint NOT NULL,
    checksum text,
    exclusion text,
    in_source boolean DEFAULT true NOT NULL,
    turn bigint NOT NULL,
    first_seen_at timestamp with time zone DEFAULT now() NOT NULL,
    gone_at timestamp with time zone,
    progress text DEFAULT 'waiting'::text NOT NULL,
    rows_landed bigint DEFAULT 0 NOT NULL,
    rows_applied bigint DEFAULT 0 NOT NULL,
    rows_rejected bigint DEFAULT 0 NOT NULL,
    error text,
    traced boolean DEFAULT false NOT NULL,
    settled boolean DEFAULT false NOT NULL,
    announced boolean DEFAULT false NOT NULL,
    state text GENERATED ALWAYS AS (
CASE
    WHEN (((exclusion IS NOT NULL) AND (progress = ANY (ARRAY['waiting'::text, 'missed'::text, 'empty'::text]))) OR ((exclusion = 'pattern'::text) AND (progress = 'failed'::text))) THEN 'excluded'::text
    ELSE progress
END) STORED,
    is_open boolean GENERATED ALWAYS AS (((NOT settled) AND ((progress = 'landed'::text) OR ((exclusion IS DISTINCT FROM 'pattern'::text) AND (in_source OR (NOT traced)))))) STORED,
    CONSTRAINT files_exclusion_check CHECK ((exclusion = ANY (ARRAY['pattern'::text, 'history'::text, 'superseded'::text])))
);
CREATE SEQUENCE public.job_claims
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.jobs (
    id bigint NOT NULL,
    kind text NOT NULL,
    subject uuid NOT NULL,
    lane text NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    cancelled boolean DEFAULT false NOT NULL,
    claim bigint DEFAULT 0 NOT NULL,
    owner integer,
    lease_until timestamp with time zone,
    party text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE public.jobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.master_key (
    single boolean DEFAULT true NOT NULL,
    proof text NOT NULL,
    CONSTRAINT master_key_single_check CHECK (single)
);
CREATE TABLE public.migrations (
    version integer NOT NULL,
    name text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.operations (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    kind text NOT NULL,
    pipeline text NOT NULL,
    pipeline_id bigint NOT NULL,
    revision bigint NOT NULL,
    options jsonb NOT NULL,
    actor text NOT NULL,
    request_id text NOT NULL,
    state text DEFAULT 'queued'::text NOT NULL,
    checkpoint json DEFAULT '{}'::json NOT NULL,
    steps json DEFAULT '[]'::json NOT NULL,
    result json,
    error json,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    CONSTRAINT operations_state_check CHECK ((state = ANY (ARRAY['queued'::text, 'running'::text, 'succeeded'::text, 'failed'::text, 'cancelled'::text])))
);
ALTER TABLE public.operations ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.operations_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outcomes (
    job text NOT NULL,
    subject text NOT NULL,
    outcome text NOT NULL,
    total bigint NOT NULL,
    CONSTRAINT outcomes_job_check CHECK ((job = ANY (ARRAY['operation'::text, 'delivery'::text])))
);
CREATE TABLE public.pipelines (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    revision bigint DEFAULT 1 NOT NULL,
    definition json NOT NULL,
    labels jsonb NOT NULL,
    published_revision bigint,
    resting_state text DEFAULT 'draft'::text NOT NULL,
    failed boolean DEFAULT false NOT NULL,
    deletion uuid,
    state text GENERATED ALWAYS AS (
CASE
    WHEN (deletion IS NOT NULL) THEN 'deleting'::text
    WHEN failed THEN 'failed'::text
    ELSE resting_state
END) STORED,
    connection text COLLATE pg_catalog."C",
    memo json DEFAULT '{}'::json NOT NULL,
    status json DEFAULT '{}'::json NOT NULL,
    scope text,
    ledger text,
    since bigint,
    alarmed boolean DEFAULT false NOT NULL,
    runs_expired_ms bigint DEFAULT 0 NOT NULL,
    later_status json,
    CONSTRAINT pipelines_resting_state_check CHECK ((resting_state = ANY (ARRAY['draft'::text, 'published'::text, 'running'::text, 'terminated'::text])))
);
ALTER TABLE public.pipelines ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.pipelines_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.standings (
    pipeline_id bigint NOT NULL,
    health text,
    conditions text,
    good_until timestamp with time zone
)
WITH (fillfactor='50');
CREATE VIEW public.pipelines_now AS
 SELECT pipelines.id,
    pipelines.name,
    pipelines.revision,
    pipelines.definition,
    pipelines.labels,
    pipelines.published_revision,
    pipelines.state,
    pipelines.status,
    pipelines.later_status,
        CASE
            WHEN (standings.good_until <= now()) THEN public.health_of(pipelines.id)
            ELSE COALESCE(standings.health, 'unknown'::text)
        END AS health,
        CASE
            WHEN (standings.good_until <= now()) THEN (public.conditions_of(pipelines.id))::text
            ELSE COALESCE(standings.conditions, '[]'::text)
        END AS conditions
   FROM (public.pipelines
     LEFT JOIN public.standings ON ((standings.pipeline_id = pipelines.id)));
CREATE SEQUENCE public.presences
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
    CYCLE;
CREATE TABLE public.replays (
    actor text NOT NULL,
    key text NOT NULL,
    reply text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.resource_versions
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.resources (
    kind text NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint DEFAULT nextval('public.resource_versions'::regclass) NOT NULL,
    document json NOT NULL,
    secrets text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT resources_kind_check CHECK ((kind = ANY (ARRAY['connection'::text, 'channel'::text])))
);
CREATE TABLE public.revisions (
    pipeline_id bigint NOT NULL,
    revision bigint NOT NULL,
    definition json NOT NULL,
    actor text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.run_totals (
    pipeline_id bigint NOT NULL,
    name text NOT NULL,
    total bigint NOT NULL
);
CREATE TABLE public.runs (
    id text NOT NULL,
    seq bigint NOT NULL,
    pipeline_id bigint NOT NULL,
    started_ms bigint NOT NULL,
    document json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.runs ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.runs_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.surveys (
    pipeline_id bigint NOT NULL,
    basis text NOT NULL,
    turn bigint DEFAULT 1 NOT NULL,
    operation uuid,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    checked_at timestamp with time zone,
    arrived_at timestamp with time zone DEFAULT now() NOT NULL,
    notes json DEFAULT '{}'::json NOT NULL
);
CREATE TABLE public.table_pointers (
    warehouse text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    metadata_url text NOT NULL
);
CREATE TABLE public.timers (
    pipeline_id bigint NOT NULL,
    id uuid NOT NULL,
    ticked_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.tokens (
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL,
    sha256 text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT tokens_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'operator'::text, 'admin'::text])))
);
CREATE TABLE public.watches (
    id uuid NOT NULL,
    connection text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL,
    cursor json DEFAULT '{}'::json NOT NULL,
    surveyor uuid DEFAULT gen_random_uuid() NOT NULL
);
COPY public.audit (seq, created_at, actor, subject, document) FROM stdin;
1	2027-01-01 08:22:24.134791+00	admin	connections/sandbox	{"role":"admin","address":"127.0.0.1","request_id":"64b902a7-c94d-4c2b-ae82-0af82b4e1a40","method":"POST","path":"/v1/connections"}
2	2027-01-01 08:22:24.21354+00	admin	connections/lake	{"role":"admin","address":"127.0.0.1","request_id":"51d92d3b-25ae-4580-b82f-d4b63f613761","method":"POST","path":"/v1/connections"}
3	2027-01-01 08:22:24.222492+00	admin	connections/local	{"role":"admin","address":"127.0.0.1","request_id":"2335a151-6bef-4c59-b72f-9039ada59380","method":"POST","path":"/v1/connections"}
4	2027-01-01 08:22:24.228937+00	admin	connections/ice	{"role":"admin","address":"127.0.0.1","request_id":"b055cbe5-1585-4bd3-9f5a-1643edb79fe7","method":"POST","path":"/v1/connections"}
5	2027-01-01 08:22:24.235672+00	admin	connections/local	{"role":"admin","address":"127.0.0.1","request_id":"f372d543-df36-4483-bbed-36a61ad1c876","method":"DELETE","path":"/v1/connections/local"}
6	2027-01-01 08:22:24.240612+00	admin	channels/hook	{"role":"admin","address":"127.0.0.1","request_id":"cc982b58-0bc3-48cf-aca0-66aa2b4a48c1","method":"POST","path":"/v1/channels"}
7	2027-01-01 08:22:24.244466+00	admin	pipelines/visits	{"role":"admin","address":"127.0.0.1","request_id":"09866f99-ac39-4a5e-adf9-fcc2b1a82c92","method":"POST","path":"/v1/pipelines","revision":1}
8	2027-01-01 08:22:24.257228+00	admin	pipelines/ice-visits	{"role":"admin","address":"127.0.0.1","request_id":"252fcc88-95df-4342-9051-0f8f4a5d6fe8","method":"POST","path":"/v1/pipelines","revision":1}
9	2027-01-01 08:22:24.268495+00	admin	pipelines/orders	{"role":"admin","address":"127.0.0.1","request_id":"4b11517b-488e-4409-b029-f3463df1f1b8","method":"POST","path":"/v1/pipelines","revision":1}
10	2027-01-01 08:22:24.274326+00	admin	pipelines/ice-orders	{"role":"admin","address":"127.0.0.1","request_id":"91938889-3b05-47a3-962a-b91b1c4c92c5","method":"POST","path":"/v1/pipelines","revision":1}
11	2027-01-01 08:22:24.279223+00	admin	pipelines/visits	{"role":"admin","address":"127.0.0.1","request_id":"47b0f6b4-c137-4577-accf-85de3d492c4d","method":"POST","path":"/v1/pipelines/visits/start","operation":"6f9223db-a84b-42f4-951c-77e273fd684f","query":{"wait":60}}
12	2027-01-01 08:22:24.554256+00	admin	pipelines/visits	{"role":"admin","address":"127.0.0.1","request_id":"366edc47-db1e-48e9-a850-e82c8e7a42dd","method":"POST","path":"/v1/pipelines/visits/run","operation":"5aaf4546-bae5-4f01-bc13-b0aabf5d50f2","query":{"wait":60}}
13	2027-01-01 08:22:25.051775+00	admin	pipelines/ice-visits	{"role":"admin","address":"127.0.0.1","request_id":"b7e2ad01-d211-470b-9a9d-1a60f352c89f","method":"POST","path":"/v1/pipelines/ice-visits/start","operation":"23fc5dff-f01b-4952-9452-f31b3d92953b","query":{"wait":60}}
14	2027-01-01 08:22:25.129922+00	admin	pipelines/ice-visits	{"role":"admin","address":"127.0.0.1","request_id":"39c464ec-ffe8-4579-bd91-e2fb144f0117","method":"POST","path":"/v1/pipelines/ice-visits/run","operation":"41a4fc9f-4897-4d77-89cc-54658ef98458","query":{"wait":60}}
15	2027-01-01 08:22:25.399929+00	admin	pipelines/orders	{"role":"admin","address":"127.0.0.1","request_id":"b4492cd4-8389-45e7-9b47-661ff85c5bee","method":"POST","path":"/v1/pipelines/orders/start","operation":"965d91f5-a5ec-4bc6-93bb-12dd30251b4e","query":{"wait":60}}
16	2027-01-01 08:22:25.534564+00	admin	pipelines/orders	{"role":"admin","address":"127.0.0.1","request_id":"ce4db067-dfbf-4f2b-bf98-0f8ce69cbb6a","method":"POST","path":"/v1/pipelines/orders/run","operation":"97bee01c-278f-4fc4-b068-822358f44f62","query":{"wait":60}}
17	2027-01-01 08:22:26.322963+00	admin	pipelines/orders	{"role":"admin","address":"127.0.0.1","request_id":"128d1723-88d0-48ad-b5fb-9250db7a80e0","method":"POST","path":"/v1/pipelines/orders/run","operation":"33076e31-cf57-4ab1-9d77-b61e2bae68ff","query":{"wait":60}}
18	2027-01-01 08:22:26.712757+00	admin	pipelines/ice-orders	{"role":"admin","address":"127.0.0.1","request_id":"f1d57c80-b877-4dfd-9553-99e87bba35a6","method":"POST","path":"/v1/pipelines/ice-orders/start","operation":"d3a8525a-0cd1-4c84-9a1a-dde79d8f6f2c","query":{"wait":60}}
19	2027-01-01 08:22:26.76054+00	admin	pipelines/ice-orders	{"role":"admin","address":"127.0.0.1","request_id":"a599de66-5ba2-425c-94f6-c7491cc29cdc","method":"POST","path":"/v1/pipelines/ice-orders/run","operation":"9ef9308e-80d0-4bfa-ba54-bc16589f342a","query":{"wait":60}}
20	2027-01-01 08:22:26.940867+00	admin	pipelines/ice-orders	{"role":"admin","address":"127.0.0.1","request_id":"0be899a5-5c95-4750-ae66-e6b184003c35","method":"POST","path":"/v1/pipelines/ice-orders/run","operation":"a1a9b9d1-8f3f-4393-b902-d7eb1a536817","query":{"wait":60}}
21	2027-01-01 08:22:27.595235+00	admin	pipelines/visits	{"role":"admin","address":"127.0.0.1","request_id":"67904127-56a1-4d3b-a1ce-ee5129f1a137","method":"PATCH","path":"/v1/pipelines/visits","changed":["target.columns"],"revision":2}
22	2027-01-01 08:22:27.608706+00	admin	pipelines/visits	{"role":"admin","address":"127.0.0.1","request_id":"da8f081b-7097-4f8a-b03e-f7d55bf6b43f","method":"POST","path":"/v1/pipelines/visits/publish","operation":"5008b64a-8a22-4529-bc43-aba227f0cc13"}
23	2027-01-01 08:22:27.622711+00	admin	pipelines/ice-visits	{"role":"admin","address":"127.0.0.1","request_id":"9c0733e9-9acc-425d-9ff3-9b1089bf59d4","method":"POST","path":"/v1/pipelines/ice-visits/run","operation":"165d1210-fcb9-463f-9cbf-a1928320dad5"}
24	2027-01-01 08:22:27.626513+00	admin	pipelines/draft	{"role":"admin","address":"127.0.0.1","request_id":"509a4138-d01c-4fdc-a53f-1357db1f1af6","method":"POST","path":"/v1/pipelines","revision":1}
25	2027-01-01 08:22:27.632295+00	admin	tokens/reader	{"role":"admin","address":"127.0.0.1","request_id":"3def95a1-0d3c-46f3-ba52-c8434e22e6c9","method":"POST","path":"/v1/tokens"}
\.
COPY public.claims (pipeline_id, revision, connection, kind, name, shared) FROM stdin;
1	1	sandbox	table	DEMO.CORE.VISITS	t
1	1	sandbox	table	DEMO.CORE.VISITS_LANDING	f
1	1	sandbox	file_format	DEMO.CORE.VISITS_LANDING_FORMAT	f
1	1	sandbox	stage	DEMO.CORE.VISITS_LANDING_STAGE	f
1	1	sandbox	table	DEMO.CORE.VISITS_LANDING_STREAM	f
1	1	sandbox	pipe	DEMO.CORE.VISITS_LANDING_PIPE	f
1	1	sandbox	task	DEMO.CORE.VISITS_LANDING_TASK	f
2	1	ice	table	core.ice_visits	t
3	1	sandbox	table	DEMO.CORE.ORDERS	f
3	1	sandbox	table	DEMO.CORE.ORDERS_LANDING	f
3	1	sandbox	table	DEMO.CORE.ORDERS_LANDING_CHANGES	f
3	1	sandbox	file_format	DEMO.CORE.ORDERS_LANDING_FORMAT	f
3	1	sandbox	stage	DEMO.CORE.ORDERS_LANDING_STAGE	f
3	1	sandbox	table	DEMO.CORE.ORDERS_LANDING_STREAM	f
3	1	sandbox	pipe	DEMO.CORE.ORDERS_LANDING_PIPE	f
3	1	sandbox	task	DEMO.CORE.ORDERS_LANDING_TASK	f
4	1	ice	table	core.ice_orders	f
\.
COPY public.conditions (pipeline_id, type, status, reason, message, faults, checked_at, changed_at, good_until) FROM stdin;
1	Objects	True	AsPublished	The objects are as they were published.	{}	2027-01-01 08:22:24.5859+00	2027-01-01 08:22:24.5859+00	infinity
1	Stream	True	Readable	The stream DEMO.CORE.VISITS_LANDING_STREAM can be read.	{}	2027-01-01 08:22:24.5859+00	2027-01-01 08:22:24.5859+00	infinity
1	Pipe	True	Running	The pipe DEMO.CORE.VISITS_LANDING_PIPE is running.	{}	2027-01-01 08:22:24.5859+00	2027-01-01 08:22:24.5859+00	infinity
1	Task	True	Manual	The task DEMO.CORE.VISITS_LANDING_TASK runs on request.	{}	2027-01-01 08:22:24.5859+00	2027-01-01 08:22:24.5859+00	infinity
2	Task	True	Scheduled	firn keeps the schedule, and no run is failing.	{}	2027-01-01 08:22:25.135019+00	2027-01-01 08:22:25.135019+00	infinity
2	Objects	True	AsPublished	The table is as it was published.	{}	2027-01-01 08:22:25.135019+00	2027-01-01 08:22:25.135019+00	infinity
1	Schema	True	NotWatched	Without source.connection firn cannot read the files' fields.	{}	2027-01-01 08:22:27.196575+00	2027-01-01 08:22:24.746795+00	infinity
1	Fresh	True	NotExpected	No file is expected by any time.	{}	2027-01-01 08:22:27.196575+00	2027-01-01 08:22:24.746795+00	infinity
1	Files	True	AccountedFor	No file has failed or been missed.	{}	2027-01-01 08:22:27.196575+00	2027-01-01 08:22:24.746795+00	infinity
2	Fresh	True	NotExpected	No file is expected by any time.	{}	2027-01-01 08:22:27.24101+00	2027-01-01 08:22:25.127644+00	infinity
2	Files	True	AccountedFor	No file has failed or been missed.	{}	2027-01-01 08:22:27.24101+00	2027-01-01 08:22:25.127644+00	infinity
2	Schema	False	RetypedField	In "a.csv", the field "ID" is VARCHAR, where its column is NUMBER(19,0).	{"568cb14ffe76a35f": true}	2027-01-01 08:22:27.24101+00	2027-01-01 08:22:27.24101+00	infinity
3	Schema	False	RetypedField	In "b.json", the field "ID" is VARCHAR, where its column is NUMBER(38,0).	{"568cb14ffe76a35f": true}	2027-01-01 08:22:27.437037+00	2027-01-01 08:22:27.437037+00	infinity
3	Fresh	True	NotExpected	No file is expected by any time.	{}	2027-01-01 08:22:27.437037+00	2027-01-01 08:22:25.873947+00	infinity
3	Files	True	AccountedFor	No file has failed or been missed.	{}	2027-01-01 08:22:27.437037+00	2027-01-01 08:22:25.873947+00	infinity
4	Schema	False	RetypedField	In "b.json", the field "ID" is VARCHAR, where its column is NUMBER(19,0).	{"568cb14ffe76a35f": true}	2027-01-01 08:22:27.480216+00	2027-01-01 08:22:27.480216+00	infinity
4	Files	True	AccountedFor	No file has failed or been missed.	{}	2027-01-01 08:22:27.480216+00	2027-01-01 08:22:27.480216+00	infinity
4	Fresh	True	NotExpected	No file is expected by any time.	{}	2027-01-01 08:22:27.480216+00	2027-01-01 08:22:27.480216+00	infinity
\.
COPY public.deliveries (id, seq, event, type, pipeline, channel, message_id, body, state, attempts, error, created_at, finished_at) FROM stdin;
6ca48a12-a956-40fb-9e26-042469c4400a	1	ed9e1761-3f84-4e75-a82d-2e4670d4c2a4	firn.pipeline.created	visits	hook	ed9e1761-3f84-4e75-a82d-2e4670d4c2a4	{"specversion":"1.0","id":"ed9e1761-3f84-4e75-a82d-2e4670d4c2a4","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.created","time":"2027-01-01T08:22:24.247Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	delivered	1	\N	2027-01-01 08:22:24.244466+00	2027-01-01 08:22:24.262414+00
ebcf6554-7c48-44ba-9717-87232e77f5f9	2	ab844105-8125-4166-97c5-137695620ee4	firn.pipeline.published	visits	hook	ab844105-8125-4166-97c5-137695620ee4	{"specversion":"1.0","id":"ab844105-8125-4166-97c5-137695620ee4","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.published","time":"2027-01-01T08:22:24.472Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	delivered	1	\N	2027-01-01 08:22:24.466211+00	2027-01-01 08:22:24.500186+00
95b5018c-dbf5-454c-ae1b-8428fff6a837	3	4a5c3fee-376f-47fa-b5df-675df2276fa9	firn.pipeline.started	visits	hook	4a5c3fee-376f-47fa-b5df-675df2276fa9	{"specversion":"1.0","id":"4a5c3fee-376f-47fa-b5df-675df2276fa9","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.started","time":"2027-01-01T08:22:24.474Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	delivered	1	\N	2027-01-01 08:22:24.466211+00	2027-01-01 08:22:24.504162+00
041b7e09-1da1-4e6b-a64e-125cbf3b8d7e	4	498824bd-5079-4068-8b13-b474d473ddb6	firn.run.succeeded	visits	hook	498824bd-5079-4068-8b13-b474d473ddb6	{"specversion":"1.0","id":"498824bd-5079-4068-8b13-b474d473ddb6","source":"/v1/pipelines/visits","subject":"visits","type":"firn.run.succeeded","time":"2027-01-01T08:22:25.040Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"run":{"id":"86cc6c9a-7e89-4571-a9f2-7c24ac5dc2be","state":"succeeded","started_at":"2027-01-01T08:22:24.645Z","finished_at":"2027-01-01T08:22:24.938Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	delivered	1	\N	2027-01-01 08:22:25.036518+00	2027-01-01 08:22:25.047897+00
d214a5af-34c0-481c-9637-cf29ae2f9794	5	671fce31-d933-4cfd-8c22-e3b7e5061d6b	firn.rows.rejected	visits	hook	671fce31-d933-4cfd-8c22-e3b7e5061d6b	{"specversion":"1.0","id":"671fce31-d933-4cfd-8c22-e3b7e5061d6b","source":"/v1/pipelines/visits","subject":"visits","type":"firn.rows.rejected","time":"2027-01-01T08:22:25.042Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"run":{"id":"86cc6c9a-7e89-4571-a9f2-7c24ac5dc2be","state":"succeeded","started_at":"2027-01-01T08:22:24.645Z","finished_at":"2027-01-01T08:22:24.938Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	delivered	1	\N	2027-01-01 08:22:25.036518+00	2027-01-01 08:22:25.053533+00
c0a9c687-9184-4605-8695-d8a80cd59584	6	c2ce0de1-edc3-47c5-bc14-56729f2db27d	firn.pipeline.updated	visits	hook	c2ce0de1-edc3-47c5-bc14-56729f2db27d	{"specversion":"1.0","id":"c2ce0de1-edc3-47c5-bc14-56729f2db27d","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.updated","time":"2027-01-01T08:22:27.598Z","datacontenttype":"application/json","data":{"state":"running","revision":2,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	pending	0	\N	2027-01-01 08:22:27.595235+00	\N
742e7625-92b4-4471-996b-dbca89ba8ea0	7	8e7b2c66-2d23-4925-bca8-fed980e65f43	firn.pipeline.created	draft	hook	8e7b2c66-2d23-4925-bca8-fed980e65f43	{"specversion":"1.0","id":"8e7b2c66-2d23-4925-bca8-fed980e65f43","source":"/v1/pipelines/draft","subject":"draft","type":"firn.pipeline.created","time":"2027-01-01T08:22:27.627Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"source":{"url":"s3://lake/in/draft/"},"target":{"connection":"sandbox","table":"DEMO.CORE.DRAFT"},"actor":"admin"}}	pending	0	\N	2027-01-01 08:22:27.626513+00	\N
\.
COPY public.events (id, seq, type, pipeline, document, created_at) FROM stdin;
ed9e1761-3f84-4e75-a82d-2e4670d4c2a4	2	firn.pipeline.created	visits	{"specversion":"1.0","id":"ed9e1761-3f84-4e75-a82d-2e4670d4c2a4","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.created","time":"2027-01-01T08:22:24.247Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	2027-01-01 08:22:24.244466+00
146685b1-4b38-4321-82fa-699794d73deb	4	firn.pipeline.created	ice-visits	{"specversion":"1.0","id":"146685b1-4b38-4321-82fa-699794d73deb","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.pipeline.created","time":"2027-01-01T08:22:24.261Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"actor":"admin"}}	2027-01-01 08:22:24.257228+00
3973dfd9-9661-4715-8f83-be1d8cd3ed8a	6	firn.pipeline.created	orders	{"specversion":"1.0","id":"3973dfd9-9661-4715-8f83-be1d8cd3ed8a","source":"/v1/pipelines/orders","subject":"orders","type":"firn.pipeline.created","time":"2027-01-01T08:22:24.270Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"actor":"admin"}}	2027-01-01 08:22:24.268495+00
5b0c57e0-3cd2-46a0-a3b2-01d0804c5b98	8	firn.pipeline.created	ice-orders	{"specversion":"1.0","id":"5b0c57e0-3cd2-46a0-a3b2-01d0804c5b98","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.pipeline.created","time":"2027-01-01T08:22:24.275Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"actor":"admin"}}	2027-01-01 08:22:24.274326+00
ab844105-8125-4166-97c5-137695620ee4	11	firn.pipeline.published	visits	{"specversion":"1.0","id":"ab844105-8125-4166-97c5-137695620ee4","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.published","time":"2027-01-01T08:22:24.472Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	2027-01-01 08:22:24.466211+00
4a5c3fee-376f-47fa-b5df-675df2276fa9	12	firn.pipeline.started	visits	{"specversion":"1.0","id":"4a5c3fee-376f-47fa-b5df-675df2276fa9","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.started","time":"2027-01-01T08:22:24.474Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	2027-01-01 08:22:24.466211+00
498824bd-5079-4068-8b13-b474d473ddb6	15	firn.run.succeeded	visits	{"specversion":"1.0","id":"498824bd-5079-4068-8b13-b474d473ddb6","source":"/v1/pipelines/visits","subject":"visits","type":"firn.run.succeeded","time":"2027-01-01T08:22:25.040Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"run":{"id":"86cc6c9a-7e89-4571-a9f2-7c24ac5dc2be","state":"succeeded","started_at":"2027-01-01T08:22:24.645Z","finished_at":"2027-01-01T08:22:24.938Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 08:22:25.036518+00
671fce31-d933-4cfd-8c22-e3b7e5061d6b	16	firn.rows.rejected	visits	{"specversion":"1.0","id":"671fce31-d933-4cfd-8c22-e3b7e5061d6b","source":"/v1/pipelines/visits","subject":"visits","type":"firn.rows.rejected","time":"2027-01-01T08:22:25.042Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"run":{"id":"86cc6c9a-7e89-4571-a9f2-7c24ac5dc2be","state":"succeeded","started_at":"2027-01-01T08:22:24.645Z","finished_at":"2027-01-01T08:22:24.938Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 08:22:25.036518+00
0ae5597a-fba9-41e3-9087-e7c384eb9a24	19	firn.pipeline.published	ice-visits	{"specversion":"1.0","id":"0ae5597a-fba9-41e3-9087-e7c384eb9a24","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.pipeline.published","time":"2027-01-01T08:22:25.098Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"actor":"admin"}}	2027-01-01 08:22:25.094091+00
f24264f5-8292-428b-a93c-aab0c9d12a02	20	firn.pipeline.started	ice-visits	{"specversion":"1.0","id":"f24264f5-8292-428b-a93c-aab0c9d12a02","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.pipeline.started","time":"2027-01-01T08:22:25.099Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"actor":"admin"}}	2027-01-01 08:22:25.094091+00
adf56223-6ce5-4110-bdbe-c21fa6c55f72	23	firn.run.succeeded	ice-visits	{"specversion":"1.0","id":"adf56223-6ce5-4110-bdbe-c21fa6c55f72","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.run.succeeded","time":"2027-01-01T08:22:25.392Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"run":{"id":"b7908ed9-a682-4cba-88f6-3c1f925aa321","state":"succeeded","started_at":"2027-01-01T08:22:25.142Z","finished_at":"2027-01-01T08:22:25.357Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 08:22:25.391169+00
289fcb83-db15-4ae6-97ad-e4a6fb0c4629	24	firn.rows.rejected	ice-visits	{"specversion":"1.0","id":"289fcb83-db15-4ae6-97ad-e4a6fb0c4629","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.rows.rejected","time":"2027-01-01T08:22:25.394Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"run":{"id":"b7908ed9-a682-4cba-88f6-3c1f925aa321","state":"succeeded","started_at":"2027-01-01T08:22:25.142Z","finished_at":"2027-01-01T08:22:25.357Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 08:22:25.391169+00
e3273385-9717-4328-99b2-2a8e9e476a02	27	firn.pipeline.published	orders	{"specversion":"1.0","id":"e3273385-9717-4328-99b2-2a8e9e476a02","source":"/v1/pipelines/orders","subject":"orders","type":"firn.pipeline.published","time":"2027-01-01T08:22:25.511Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"actor":"admin"}}	2027-01-01 08:22:25.507688+00
12007ad1-20ae-45a0-ac1c-4f603b95c920	28	firn.pipeline.started	orders	{"specversion":"1.0","id":"12007ad1-20ae-45a0-ac1c-4f603b95c920","source":"/v1/pipelines/orders","subject":"orders","type":"firn.pipeline.started","time":"2027-01-01T08:22:25.511Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"actor":"admin"}}	2027-01-01 08:22:25.507688+00
a36ddb92-e9ea-4947-b048-eb48b6fe71f4	33	firn.run.succeeded	orders	{"specversion":"1.0","id":"a36ddb92-e9ea-4947-b048-eb48b6fe71f4","source":"/v1/pipelines/orders","subject":"orders","type":"firn.run.succeeded","time":"2027-01-01T08:22:26.706Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"run":{"id":"65a08e95-5827-466f-b7b5-43848d3aea2b","state":"succeeded","started_at":"2027-01-01T08:22:26.359Z","finished_at":"2027-01-01T08:22:26.620Z"},"rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 08:22:26.704009+00
88eb6be0-cf7f-4424-9c5f-4b141fed67ae	34	firn.rows.rejected	orders	{"specversion":"1.0","id":"88eb6be0-cf7f-4424-9c5f-4b141fed67ae","source":"/v1/pipelines/orders","subject":"orders","type":"firn.rows.rejected","time":"2027-01-01T08:22:26.706Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"run":{"id":"65a08e95-5827-466f-b7b5-43848d3aea2b","state":"succeeded","started_at":"2027-01-01T08:22:26.359Z","finished_at":"2027-01-01T08:22:26.620Z"},"rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 08:22:26.704009+00
47d367f8-930c-401f-9a9f-92cf8a734a85	30	firn.run.succeeded	orders	{"specversion":"1.0","id":"47d367f8-930c-401f-9a9f-92cf8a734a85","source":"/v1/pipelines/orders","subject":"orders","type":"firn.run.succeeded","time":"2027-01-01T08:22:26.305Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"run":{"id":"6e50ff29-8b16-4b41-9799-e7c8ccc839e9","state":"succeeded","started_at":"2027-01-01T08:22:25.595Z","finished_at":"2027-01-01T08:22:26.099Z"},"rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1,"actor":"admin"}}	2027-01-01 08:22:26.303303+00
46606595-ee35-4ad3-8211-01a6fb1995c2	40	firn.run.succeeded	ice-orders	{"specversion":"1.0","id":"46606595-ee35-4ad3-8211-01a6fb1995c2","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.run.succeeded","time":"2027-01-01T08:22:26.931Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"run":{"id":"40abb608-e21e-45d8-b763-1677fe33f975","state":"succeeded","started_at":"2027-01-01T08:22:26.763Z","finished_at":"2027-01-01T08:22:26.896Z"},"rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1,"actor":"admin"}}	2027-01-01 08:22:26.929346+00
e84077bd-a12e-4301-8af2-cc83ca996f60	37	firn.pipeline.published	ice-orders	{"specversion":"1.0","id":"e84077bd-a12e-4301-8af2-cc83ca996f60","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.pipeline.published","time":"2027-01-01T08:22:26.749Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"actor":"admin"}}	2027-01-01 08:22:26.746619+00
cda10633-26ab-436b-be75-cbde14c1b2b8	38	firn.pipeline.started	ice-orders	{"specversion":"1.0","id":"cda10633-26ab-436b-be75-cbde14c1b2b8","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.pipeline.started","time":"2027-01-01T08:22:26.749Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"actor":"admin"}}	2027-01-01 08:22:26.746619+00
bdf793d0-4029-4db7-9259-7fed12d93014	43	firn.run.succeeded	ice-orders	{"specversion":"1.0","id":"bdf793d0-4029-4db7-9259-7fed12d93014","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.run.succeeded","time":"2027-01-01T08:22:27.123Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"run":{"id":"cf8a1f48-d5a3-4395-9976-1ebeca2a6d88","state":"succeeded","started_at":"2027-01-01T08:22:26.943Z","finished_at":"2027-01-01T08:22:27.086Z"},"rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 08:22:27.120947+00
454e8c2c-be3b-4696-9be4-171ba4308c99	44	firn.rows.rejected	ice-orders	{"specversion":"1.0","id":"454e8c2c-be3b-4696-9be4-171ba4308c99","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.rows.rejected","time":"2027-01-01T08:22:27.123Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"run":{"id":"cf8a1f48-d5a3-4395-9976-1ebeca2a6d88","state":"succeeded","started_at":"2027-01-01T08:22:26.943Z","finished_at":"2027-01-01T08:22:27.086Z"},"rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 08:22:27.120947+00
f34b30e7-ad73-4872-9530-4eb05d6fa5bd	47	firn.schema.drifted	ice-visits	{"specversion":"1.0","id":"f34b30e7-ad73-4872-9530-4eb05d6fa5bd","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.schema.drifted","time":"2027-01-01T08:22:27.245Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"error":"In \\"a.csv\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","conditions":[{"type":"Task","status":"True","reason":"Scheduled","message":"firn keeps the schedule, and no run is failing.","checked_at":"2027-01-01T08:22:25.135Z","changed_at":"2027-01-01T08:22:25.135Z"},{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T08:22:27.241Z","changed_at":"2027-01-01T08:22:25.127Z"},{"type":"Objects","status":"True","reason":"AsPublished","message":"The table is as it was published.","checked_at":"2027-01-01T08:22:25.135Z","changed_at":"2027-01-01T08:22:25.135Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"a.csv\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","checked_at":"2027-01-01T08:22:27.241Z","changed_at":"2027-01-01T08:22:27.241Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T08:22:27.241Z","changed_at":"2027-01-01T08:22:25.127Z"}],"patch":{"target":{"columns":[{"name":"ID","type":"VARCHAR"},{"name":"V","type":"VARCHAR"}]}}}}	2027-01-01 08:22:27.24101+00
63c03ae2-2654-46b2-8983-c389706d9e33	48	firn.pipeline.degraded	ice-visits	{"specversion":"1.0","id":"63c03ae2-2654-46b2-8983-c389706d9e33","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.pipeline.degraded","time":"2027-01-01T08:22:27.246Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"error":"In \\"a.csv\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","conditions":[{"type":"Task","status":"True","reason":"Scheduled","message":"firn keeps the schedule, and no run is failing.","checked_at":"2027-01-01T08:22:25.135Z","changed_at":"2027-01-01T08:22:25.135Z"},{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T08:22:27.241Z","changed_at":"2027-01-01T08:22:25.127Z"},{"type":"Objects","status":"True","reason":"AsPublished","message":"The table is as it was published.","checked_at":"2027-01-01T08:22:25.135Z","changed_at":"2027-01-01T08:22:25.135Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"a.csv\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","checked_at":"2027-01-01T08:22:27.241Z","changed_at":"2027-01-01T08:22:27.241Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T08:22:27.241Z","changed_at":"2027-01-01T08:22:25.127Z"}]}}	2027-01-01 08:22:27.24101+00
92fa9a42-eca0-4cc1-a1e8-10ed259591c5	51	firn.schema.drifted	orders	{"specversion":"1.0","id":"92fa9a42-eca0-4cc1-a1e8-10ed259591c5","source":"/v1/pipelines/orders","subject":"orders","type":"firn.schema.drifted","time":"2027-01-01T08:22:27.441Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"error":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(38,0).","conditions":[{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T08:22:27.437Z","changed_at":"2027-01-01T08:22:25.873Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(38,0).","checked_at":"2027-01-01T08:22:27.437Z","changed_at":"2027-01-01T08:22:27.437Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T08:22:27.437Z","changed_at":"2027-01-01T08:22:25.873Z"}],"patch":{"target":{"columns":[{"name":"ID","type":"VARCHAR"},{"name":"V","type":"VARCHAR"}]}}}}	2027-01-01 08:22:27.437037+00
61047989-4b11-43e6-87c4-94ea6410db99	52	firn.pipeline.degraded	orders	{"specversion":"1.0","id":"61047989-4b11-43e6-87c4-94ea6410db99","source":"/v1/pipelines/orders","subject":"orders","type":"firn.pipeline.degraded","time":"2027-01-01T08:22:27.443Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"error":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(38,0).","conditions":[{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T08:22:27.437Z","changed_at":"2027-01-01T08:22:25.873Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(38,0).","checked_at":"2027-01-01T08:22:27.437Z","changed_at":"2027-01-01T08:22:27.437Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T08:22:27.437Z","changed_at":"2027-01-01T08:22:25.873Z"}]}}	2027-01-01 08:22:27.437037+00
7e7ae1e3-4983-45c4-8968-f76d8f283b72	55	firn.schema.drifted	ice-orders	{"specversion":"1.0","id":"7e7ae1e3-4983-45c4-8968-f76d8f283b72","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.schema.drifted","time":"2027-01-01T08:22:27.484Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"error":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","conditions":[{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T08:22:27.480Z","changed_at":"2027-01-01T08:22:27.480Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","checked_at":"2027-01-01T08:22:27.480Z","changed_at":"2027-01-01T08:22:27.480Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T08:22:27.480Z","changed_at":"2027-01-01T08:22:27.480Z"}],"patch":{"target":{"columns":[{"name":"ID","type":"VARCHAR"},{"name":"V","type":"VARCHAR"}]}}}}	2027-01-01 08:22:27.480216+00
892b8ddc-1c19-481e-866f-dd9f757bb7e8	56	firn.pipeline.degraded	ice-orders	{"specversion":"1.0","id":"892b8ddc-1c19-481e-866f-dd9f757bb7e8","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.pipeline.degraded","time":"2027-01-01T08:22:27.485Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"error":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","conditions":[{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T08:22:27.480Z","changed_at":"2027-01-01T08:22:27.480Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","checked_at":"2027-01-01T08:22:27.480Z","changed_at":"2027-01-01T08:22:27.480Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T08:22:27.480Z","changed_at":"2027-01-01T08:22:27.480Z"}]}}	2027-01-01 08:22:27.480216+00
c2ce0de1-edc3-47c5-bc14-56729f2db27d	58	firn.pipeline.updated	visits	{"specversion":"1.0","id":"c2ce0de1-edc3-47c5-bc14-56729f2db27d","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.updated","time":"2027-01-01T08:22:27.598Z","datacontenttype":"application/json","data":{"state":"running","revision":2,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	2027-01-01 08:22:27.595235+00
8e7b2c66-2d23-4925-bca8-fed980e65f43	60	firn.pipeline.created	draft	{"specversion":"1.0","id":"8e7b2c66-2d23-4925-bca8-fed980e65f43","source":"/v1/pipelines/draft","subject":"draft","type":"firn.pipeline.created","time":"2027-01-01T08:22:27.627Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"source":{"url":"s3://lake/in/draft/"},"target":{"connection":"sandbox","table":"DEMO.CORE.DRAFT"},"actor":"admin"}}	2027-01-01 08:22:27.626513+00
\.
COPY public.files (pipeline_id, path, size, modified_ms, checksum, exclusion, in_source, turn, first_seen_at, gone_at, progress, rows_landed, rows_applied, rows_rejected, error, traced, settled, announced) FROM stdin;
1	a.csv	31	1798791744000	91a81991214612a645357a23f133eed3	\N	t	2	2027-01-01 08:22:24.517803+00	\N	applied_with_rejects	0	2	1	\N	t	t	f
2	a.csv	31	1798791745000	91a81991214612a645357a23f133eed3	\N	t	2	2027-01-01 08:22:27.220001+00	\N	applied_with_rejects	0	2	1	\N	t	t	f
3	a.json	552	1798791745000	6aa1041a424343faec32e333fa6b26c8	\N	t	2	2027-01-01 08:22:25.754785+00	\N	applied	0	8	0	\N	t	t	f
3	b.json	207	1798791746000	2d47757c13e82a97d72b579c75a86d51	\N	t	3	2027-01-01 08:22:27.258566+00	\N	applied_with_rejects	0	2	1	\N	t	t	f
4	a.json	552	1798791746000	6aa1041a424343faec32e333fa6b26c8	\N	t	1	2027-01-01 08:22:27.459333+00	\N	applied	0	8	0	\N	t	t	f
4	b.json	207	1798791746000	2d47757c13e82a97d72b579c75a86d51	\N	t	1	2027-01-01 08:22:27.459333+00	\N	applied_with_rejects	0	2	1	\N	t	t	f
\.
COPY public.jobs (id, kind, subject, lane, due_at, failures, cancelled, claim, owner, lease_until, party) FROM stdin;
3	watch	e731f238-6064-4b34-9399-a98ef1b786f8	e731f238-6064-4b34-9399-a98ef1b786f8	1970-01-01 00:00:00+00	0	f	32	\N	2027-01-01 08:22:56.737212+00	sandbox
11	watch	52376d71-e482-4618-a700-da80c6bd3ec9	52376d71-e482-4618-a700-da80c6bd3ec9	1970-01-01 00:00:00+00	0	f	16	\N	2027-01-01 08:22:55.105241+00	ice
12	survey	7df78589-0ad7-48f3-87e6-5844655bc8e0	7df78589-0ad7-48f3-87e6-5844655bc8e0	1970-01-01 00:00:00+00	0	f	18	\N	2027-01-01 08:22:55.14898+00	ice
4	survey	cef40793-76ec-40fc-b0d9-7d8bd805e4f5	cef40793-76ec-40fc-b0d9-7d8bd805e4f5	1970-01-01 00:00:00+00	0	f	35	\N	2027-01-01 08:22:56.772494+00	sandbox
22	delivery	c0a9c687-9184-4605-8695-d8a80cd59584	hook/visits	1970-01-01 00:00:00+00	0	f	0	\N	\N	hook
23	operation	5008b64a-8a22-4529-bc43-aba227f0cc13	1	1970-01-01 00:00:00+00	0	f	0	\N	\N	sandbox
24	operation	165d1210-fcb9-463f-9cbf-a1928320dad5	2	1970-01-01 00:00:00+00	0	f	0	\N	\N	ice
25	delivery	742e7625-92b4-4471-996b-dbca89ba8ea0	hook/draft	1970-01-01 00:00:00+00	0	f	0	\N	\N	hook
\.
COPY public.master_key (single, proof) FROM stdin;
t	F0fu+6RuqsHygceew+iergCElxcs0zCY14qmREkBgvA=
\.
COPY public.migrations (version, name, applied_at) FROM stdin;
1	migrations/0001_resources.sql	2027-01-01 08:22:23.986432+00
2	migrations/0002_pipelines.sql	2027-01-01 08:22:23.986432+00
3	migrations/0003_work.sql	2027-01-01 08:22:23.986432+00
4	migrations/0004_conditions.sql	2027-01-01 08:22:23.986432+00
5	migrations/0005_records.sql	2027-01-01 08:22:23.986432+00
6	migrations/0006_epochs.sql	2027-01-01 08:22:23.986432+00
7	migrations/0007_files.sql	2027-01-01 08:22:23.986432+00
8	migrations/0008_catalog.sql	2027-01-01 08:22:23.986432+00
9	migrations/0009_timers.sql	2027-01-01 08:22:23.986432+00
10	migrations/0010_lag.sql	2027-01-01 08:22:23.986432+00
11	migrations/0011_parties.sql	2027-01-01 08:22:23.986432+00
12	migrations/0012_standings.sql	2027-01-01 08:22:23.986432+00
13	migrations/0013_audit.sql	2027-01-01 08:22:23.986432+00
\.
COPY public.operations (id, seq, kind, pipeline, pipeline_id, revision, options, actor, request_id, state, checkpoint, steps, result, error, created_at, started_at, finished_at) FROM stdin;
5aaf4546-bae5-4f01-bc13-b0aabf5d50f2	2	run	visits	1	1	{}	admin	366edc47-db1e-48e9-a850-e82c8e7a42dd	succeeded	{}	[{"sql":"EXECUTE TASK \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_TASK\\"","reason":"Apply the rows that are new.","risk":null,"state":"succeeded"}]	{"id":"86cc6c9a-7e89-4571-a9f2-7c24ac5dc2be","state":"succeeded","started_at":"2027-01-01T08:22:24.645Z","finished_at":"2027-01-01T08:22:24.938Z","rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	\N	2027-01-01 08:22:24.554256+00	2027-01-01 08:22:24.560692+00	2027-01-01 08:22:25.036518+00
6f9223db-a84b-42f4-951c-77e273fd684f	1	start	visits	1	1	{}	admin	47b0f6b4-c137-4577-accf-85de3d492c4d	succeeded	{}	[{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\" (\\n    LEDGER VARCHAR,\\n    GENERATION NUMBER(9,0),\\n    RUN VARCHAR,\\n    FILE_NAME VARCHAR,\\n    FILE_KEY VARCHAR,\\n    FILE_TIME TIMESTAMP_NTZ,\\n    LOADED_AT TIMESTAMP_LTZ,\\n    FIRST_ROW NUMBER(18,0),\\n    LAST_ROW NUMBER(18,0),\\n    STATE VARCHAR\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"files\\"}'","reason":"Keep a ledger of which rows of which files were applied.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\" (\\n    LEDGER VARCHAR,\\n    GENERATION NUMBER(9,0),\\n    RUN VARCHAR,\\n    PIPELINE VARCHAR,\\n    STARTED_AT TIMESTAMP_LTZ,\\n    FINISHED_AT TIMESTAMP_LTZ,\\n    FILE_COUNT NUMBER(18,0),\\n    ROWS_READ NUMBER(18,0),\\n    ROWS_INSERTED NUMBER(18,0),\\n    ROWS_UPDATED NUMBER(18,0),\\n    ROWS_DELETED NUMBER(18,0),\\n    ROWS_UNCHANGED NUMBER(18,0),\\n    ROWS_FOLDED NUMBER(18,0),\\n    ROWS_REPEATED NUMBER(18,0),\\n    ROWS_INCOMPLETE NUMBER(18,0),\\n    ROWS_REJECTED NUMBER(18,0),\\n    TIDIED BOOLEAN,\\n    WARNING_MESSAGE VARCHAR,\\n    ERROR_MESSAGE VARCHAR\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"runs\\"}'","reason":"Keep a record of each run.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"FIRN_REJECTS\\" (\\n    LEDGER VARCHAR,\\n    GENERATION NUMBER(9,0),\\n    RUN VARCHAR,\\n    REJECTED_AT TIMESTAMP_LTZ,\\n    FILE_NAME VARCHAR,\\n    FILE_KEY VARCHAR,\\n    FILE_TIME TIMESTAMP_NTZ,\\n    FILE_ROW NUMBER(18,0),\\n    COLUMN_NAME VARCHAR,\\n    REASON VARCHAR,\\n    RAW VARIANT\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"rejects\\"}'","reason":"Keep the rows that do not fit, with the reason.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS\\" (\\n    \\"ID\\" NUMBER(38,0),\\n    \\"V\\" VARCHAR\\n)","reason":"Create the target.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING\\" (\\n    \\"FIRN_FILE_NAME\\" VARCHAR,\\n    \\"FIRN_FILE_KEY\\" VARCHAR,\\n    \\"FIRN_FILE_TIME\\" TIMESTAMP_NTZ,\\n    \\"FIRN_LOADED_AT\\" TIMESTAMP_LTZ,\\n    \\"FIRN_FILE_ROW\\" NUMBER(18,0),\\n    \\"ID\\" VARCHAR,\\n    \\"V\\" VARCHAR\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"landing\\",\\"ledger\\":\\"14eb9f553308d926\\",\\"generation\\":1,\\"built_for\\":{\\"/target/table\\":\\"DEMO.CORE.VISITS\\",\\"/source/format/type\\":\\"csv\\",\\"/operation/type\\":\\"append\\",\\"/operation/keys\\":[],\\"/operation/order_by\\":[],\\"/operation/cdc\\":null,\\"/operation/delete_missing\\":false,\\"/operation/snapshot\\":\\"run\\"}}'","reason":"Land rows as they are, in a table that refuses no value.","risk":null,"state":"succeeded"},{"sql":"CREATE FILE FORMAT IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_FORMAT\\"\\n    TYPE = CSV\\n    FIELD_DELIMITER = ','\\n    FIELD_OPTIONALLY_ENCLOSED_BY = '\\"'\\n    ESCAPE_UNENCLOSED_FIELD = NONE\\n    TRIM_SPACE = FALSE\\n    PARSE_HEADER = TRUE\\n    SKIP_BLANK_LINES = TRUE\\n    ERROR_ON_COLUMN_COUNT_MISMATCH = FALSE\\n    NULL_IF = ()\\n    EMPTY_FIELD_AS_NULL = TRUE\\n    ENCODING = 'UTF8'\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"visits\\",\\"hash\\":\\"61cc36a806c5dcf8\\"}'","reason":"Say how the files are written.","risk":null,"state":"succeeded"},{"sql":"CREATE STAGE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STAGE\\"\\n    URL = 's3://lake/in/visits/'\\n    STORAGE_INTEGRATION = \\"LAKE_INT\\"\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"visits\\",\\"hash\\":\\"e16040a84c8222dd\\"}'","reason":"Point at the source folder.","risk":null,"state":"succeeded"},{"sql":"CREATE STREAM IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STREAM\\"\\n    ON TABLE \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING\\"\\n    APPEND_ONLY = TRUE\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"visits\\",\\"hash\\":\\"541957667197fb04\\"}'","reason":"Track the rows that no run has read.","risk":null,"state":"succeeded"},{"sql":"CREATE PIPE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_PIPE\\"\\n    AUTO_INGEST = TRUE\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"visits\\",\\"hash\\":\\"403999b2c9a5cfcf\\"}'\\nAS\\nCOPY INTO \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING\\"\\nFROM '@\\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STAGE\\"'\\nPATTERN = '([^/]*/)*([^./][^/]*[.]([^./]{0,2}|[^./]{4,}|[^tc./][^./]{2}|t[^m./][^./]|tm[^p./]|c[^r./][^./]|cr[^c./])|[^._/][^./]*|_[^./]{0,6}|_[^./]{8,}|_[^./]*[^SUCE./][^./]*)'\\nFILE_FORMAT = (FORMAT_NAME = '\\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_FORMAT\\"')\\nMATCH_BY_COLUMN_NAME = CASE_INSENSITIVE\\nINCLUDE_METADATA = (\\n    FIRN_FILE_NAME = METADATA$FILENAME,\\n    FIRN_FILE_KEY = METADATA$FILE_CONTENT_KEY,\\n    FIRN_FILE_TIME = METADATA$FILE_LAST_MODIFIED,\\n    FIRN_LOADED_AT = METADATA$START_SCAN_TIME,\\n    FIRN_FILE_ROW = METADATA$FILE_ROW_NUMBER\\n)\\nON_ERROR = SKIP_FILE","reason":"Load each new file into the landing table.","risk":null,"state":"succeeded"},{"sql":"CREATE TASK IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_TASK\\"\\n    WAREHOUSE = \\"LOAD_WH\\"\\n    TIMEZONE = 'UTC',\\n    AUTOCOMMIT = TRUE,\\n    ERROR_ON_NONDETERMINISTIC_MERGE = TRUE,\\n    QUOTED_IDENTIFIERS_IGNORE_CASE = FALSE,\\n    TIME_INPUT_FORMAT = 'AUTO',\\n    TIMESTAMP_INPUT_FORMAT = 'AUTO',\\n    DATE_OUTPUT_FORMAT = 'YYYY-MM-DD',\\n    TIME_OUTPUT_FORMAT = 'HH24:MI:SS.FF9',\\n    TIMESTAMP_NTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9',\\n    TIMESTAMP_LTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM',\\n    TIMESTAMP_TZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM'\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"visits\\",\\"hash\\":\\"e3770f59dc0ace78\\"}'\\n    TASK_AUTO_RETRY_ATTEMPTS = 2\\nAS\\nEXECUTE IMMEDIATE $$\\nDECLARE\\n    run_id VARCHAR DEFAULT UUID_STRING();\\n    run_started TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP();\\n    run_error VARCHAR;\\n    run_warning VARCHAR;\\n    run_tidies BOOLEAN DEFAULT FALSE;\\n    rows_read INTEGER DEFAULT 0;\\n    rows_rejected INTEGER DEFAULT 0;\\n    rows_accepted INTEGER DEFAULT 0;\\n    rows_folded INTEGER DEFAULT 0;\\n    rows_incomplete INTEGER DEFAULT 0;\\n    rows_inserted INTEGER DEFAULT 0;\\n    rows_updated INTEGER DEFAULT 0;\\n    rows_deleted INTEGER DEFAULT 0;\\n    rows_unchanged INTEGER DEFAULT 0;\\nBEGIN\\n    -- Inside the transaction every statement sees the same new rows.\\n    BEGIN TRANSACTION;\\n    SELECT COUNT(*) INTO :rows_read FROM \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STREAM\\";\\n\\n    -- Cast the new rows. Those that do not fit are set aside, with the reason.\\n    INSERT ALL\\n        WHEN FIRN_REASON IS NOT NULL THEN INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_REJECTS\\" (\\n            LEDGER, GENERATION, RUN, REJECTED_AT, FILE_NAME, FILE_KEY, FILE_TIME, FILE_ROW,\\n            COLUMN_NAME, REASON, RAW\\n        ) VALUES (\\n            FIRN_LEDGER, FIRN_GENERATION, FIRN_RUN, FIRN_STARTED_AT, FIRN_FILE_NAME, FIRN_FILE_KEY,\\n            FIRN_FILE_TIME, FIRN_FILE_ROW, FIRN_COLUMN, FIRN_REASON, FIRN_CONTENT\\n        )\\n        WHEN FIRN_REASON IS NULL THEN INTO \\"DEMO\\".\\"CORE\\".\\"VISITS\\" (\\n            \\"ID\\", \\"V\\"\\n        ) VALUES (\\n            \\"ID\\", \\"V\\"\\n        )\\n    SELECT * FROM (\\n        WITH LANDED AS (\\n            SELECT L.FIRN_FILE_NAME, L.FIRN_FILE_TIME, L.FIRN_LOADED_AT, L.FIRN_FILE_ROW,\\n                COALESCE(L.FIRN_FILE_KEY, L.FIRN_FILE_TIME::VARCHAR) AS FIRN_FILE_KEY,\\n                L.\\"ID\\" AS \\"FIRN_IN_ID\\", L.\\"V\\" AS \\"FIRN_IN_V\\"\\n            FROM \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STREAM\\" AS L\\n        ), TYPED AS (\\n            -- A value that does not fit gives NULL.\\n            SELECT *,\\n                IFF(REGEXP_LIKE(NULLIF(TRIM(\\"FIRN_IN_ID\\"), ''), '[^.eE]*([.]0*)?')\\n                    OR (NULLIF(TRIM(\\"FIRN_IN_ID\\"), '') ILIKE '%e%' AND MOD(TRY_TO_DOUBLE(NULLIF(TRIM(\\"FIRN_IN_ID\\"), '')), 1) = 0),\\n                    TRY_TO_NUMBER(NULLIF(TRIM(\\"FIRN_IN_ID\\"), ''), 38, 0), NULL) AS \\"ID\\",\\n                TRY_CAST(\\"FIRN_IN_V\\" AS VARCHAR) AS \\"V\\"\\n            FROM LANDED\\n        ), JUDGED AS (\\n            SELECT *,\\n                CASE\\n                    WHEN \\"FIRN_IN_ID\\" IS NULL\\n                        AND \\"FIRN_IN_V\\" IS NULL\\n                        THEN OBJECT_CONSTRUCT('reason', 'the row has no value for any column; check the header and the delimiter')\\n                    WHEN \\"ID\\" IS NULL AND NULLIF(TRIM(\\"FIRN_IN_ID\\"), '') IS NOT NULL\\n                        THEN OBJECT_CONSTRUCT('column', 'ID', 'reason', 'the value does not fit NUMBER(38,0)')\\n                    WHEN \\"V\\" IS NULL AND \\"FIRN_IN_V\\" IS NOT NULL\\n                        THEN OBJECT_CONSTRUCT('column', 'V', 'reason', 'the value does not fit VARCHAR')\\n                END AS FIRN_PROBLEM\\n            FROM TYPED\\n        ), ARRIVED AS (\\n            SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD\\n            FROM LANDED AS S\\n            GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY\\n        ), APPLIED AS (\\n            SELECT FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW\\n            FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n            WHERE LEDGER = '14eb9f553308d926' AND GENERATION = 1 AND STATE = 'APPLIED'\\n                AND FILE_NAME IN (SELECT FIRN_FILE_NAME FROM ARRIVED)\\n        ), LOADS AS (\\n            -- All the pieces of a file get the load time of the first.\\n            SELECT S.FIRN_FILE_NAME AS FILE_NAME, S.FIRN_FILE_KEY AS FILE_KEY,\\n                COALESCE(MAX(F.LOADED_AT), MAX(S.LAST_LOAD)) AS LOADED_AT\\n            FROM ARRIVED AS S\\n            LEFT JOIN APPLIED AS F\\n                ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n            GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY\\n        )\\n        -- Each row once, unless an earlier load of it was applied.\\n        SELECT '14eb9f553308d926' AS FIRN_LEDGER, 1 AS FIRN_GENERATION,\\n            :run_id AS FIRN_RUN, :run_started AS FIRN_STARTED_AT,\\n            S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.FIRN_FILE_ROW,\\n            S.FIRN_PROBLEM['column']::VARCHAR AS FIRN_COLUMN,\\n            S.FIRN_PROBLEM['reason']::VARCHAR AS FIRN_REASON,\\n            IFF(S.FIRN_PROBLEM IS NOT NULL, NULLIF(OBJECT_CONSTRUCT(\\n                'ID', S.\\"FIRN_IN_ID\\", 'V', S.\\"FIRN_IN_V\\"\\n            ), OBJECT_CONSTRUCT())::VARIANT, NULL) AS FIRN_CONTENT,\\n            S.\\"ID\\", S.\\"V\\"\\n        FROM JUDGED AS S\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n            AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n            AND S.FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW\\n        WHERE F.FILE_NAME IS NULL\\n        QUALIFY ROW_NUMBER() OVER (\\n            PARTITION BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_ROW\\n            ORDER BY S.FIRN_LOADED_AT DESC) = 1\\n    ) AS SORTED;\\n\\n    -- Record what became of every row, as ranges of row numbers, since a file can land in pieces.\\n    -- A range stays within one block of 10,000 rows, so that looking a row up is a join on equality.\\n    INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\" (\\n        LEDGER, GENERATION, RUN, FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW, STATE\\n    )\\n    WITH LANDED AS (\\n        SELECT L.FIRN_FILE_NAME, L.FIRN_FILE_TIME, L.FIRN_LOADED_AT, L.FIRN_FILE_ROW,\\n            COALESCE(L.FIRN_FILE_KEY, L.FIRN_FILE_TIME::VARCHAR) AS FIRN_FILE_KEY\\n        FROM \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STREAM\\" AS L\\n    ), ARRIVED AS (\\n        SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD\\n        FROM LANDED AS S\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY\\n    ), APPLIED AS (\\n        SELECT FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW\\n        FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n        WHERE LEDGER = '14eb9f553308d926' AND GENERATION = 1 AND STATE = 'APPLIED'\\n            AND FILE_NAME IN (SELECT FIRN_FILE_NAME FROM ARRIVED)\\n    ), LOADS AS (\\n        -- All the pieces of a file get the load time of the first.\\n        SELECT S.FIRN_FILE_NAME AS FILE_NAME, S.FIRN_FILE_KEY AS FILE_KEY,\\n            COALESCE(MAX(F.LOADED_AT), MAX(S.LAST_LOAD)) AS LOADED_AT\\n        FROM ARRIVED AS S\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY\\n    ), JUDGED AS (\\n        SELECT S.*,\\n            CASE\\n                WHEN F.FILE_NAME IS NOT NULL THEN 'REPEATED'\\n                WHEN R.FILE_NAME IS NOT NULL THEN 'REJECTED'\\n                ELSE 'APPLIED'\\n            END AS VERDICT\\n        FROM LANDED AS S\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n            AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n            AND S.FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW\\n        LEFT JOIN \\"DEMO\\".\\"CORE\\".\\"FIRN_REJECTS\\" AS R\\n            ON R.RUN = :run_id AND R.FILE_ROW = S.FIRN_FILE_ROW\\n            AND R.FILE_NAME = S.FIRN_FILE_NAME AND R.FILE_KEY = S.FIRN_FILE_KEY\\n    ), NUMBERED AS (\\n        -- Row number less rank is the same all along an unbroken range.\\n        SELECT S.*, S.FIRN_FILE_ROW - DENSE_RANK() OVER (\\n            PARTITION BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.VERDICT\\n            ORDER BY S.FIRN_FILE_ROW) AS STRETCH\\n        FROM JUDGED AS S\\n    ), RANGES AS (\\n        SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.VERDICT,\\n            MAX(S.FIRN_FILE_TIME) AS LAST_TIME, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD,\\n            MIN(S.FIRN_FILE_ROW) AS LOWEST, MAX(S.FIRN_FILE_ROW) AS HIGHEST\\n        FROM NUMBERED AS S\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.VERDICT,\\n            S.STRETCH, S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n    )\\n    SELECT '14eb9f553308d926', 1, :run_id, S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.LAST_TIME,\\n        IFF(S.VERDICT = 'APPLIED', V.LOADED_AT, S.LAST_LOAD), S.LOWEST, S.HIGHEST, S.VERDICT\\n    FROM RANGES AS S\\n    INNER JOIN LOADS AS V\\n        ON V.FILE_NAME = S.FIRN_FILE_NAME AND V.FILE_KEY = S.FIRN_FILE_KEY;\\n\\n    SELECT COALESCE(SUM(IFF(STATE = 'APPLIED', LAST_ROW - FIRST_ROW + 1, 0)), 0),\\n        COALESCE(SUM(IFF(STATE = 'REJECTED', LAST_ROW - FIRST_ROW + 1, 0)), 0)\\n    INTO :rows_accepted, :rows_rejected\\n    FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n    WHERE RUN = :run_id;\\n\\n    rows_inserted := rows_accepted;\\n\\n    IF (rows_read > 0) THEN\\n        -- Upkeep is due after a while.\\n        SELECT COALESCE(MAX(LAST_TIDIED) < DATEADD(SECOND, -86400, CURRENT_TIMESTAMP()), TRUE)\\n        INTO :run_tidies\\n        FROM (\\n            SELECT FINISHED_AT, ROWS_READ, MAX(IFF(TIDIED, FINISHED_AT, NULL)) OVER () AS LAST_TIDIED\\n            FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\"\\n            WHERE LEDGER = '14eb9f553308d926' AND GENERATION = 1\\n        ) AS EARLIER;\\n        IF (run_tidies) THEN\\n            -- Landed rows go once they are old, and the ledger has them.\\n            DELETE FROM \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING\\" USING \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\" AS F\\n            WHERE FIRN_LOADED_AT < DATEADD(SECOND, -2592000, CURRENT_TIMESTAMP()) AND FIRN_FILE_ROW > 0\\n                AND F.LEDGER = '14eb9f553308d926' AND F.GENERATION = 1\\n                AND F.FILE_NAME = FIRN_FILE_NAME AND F.FILE_TIME >= FIRN_FILE_TIME\\n                AND F.FILE_KEY = COALESCE(FIRN_FILE_KEY, FIRN_FILE_TIME::VARCHAR)\\n                AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = FIRN_FILE_ROW - MOD(FIRN_FILE_ROW, 10000)\\n                AND FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW;\\n        END IF;\\n    END IF;\\n\\n    IF (rows_read > 0 OR run_warning IS NOT NULL) THEN\\n        INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\" (\\n            LEDGER, GENERATION, RUN, PIPELINE, STARTED_AT, FINISHED_AT, FILE_COUNT, ROWS_READ,\\n            ROWS_INSERTED, ROWS_UPDATED, ROWS_DELETED, ROWS_UNCHANGED, ROWS_FOLDED,\\n            ROWS_REPEATED, ROWS_INCOMPLETE, ROWS_REJECTED, TIDIED, WARNING_MESSAGE\\n        )\\n        SELECT '14eb9f553308d926', 1, :run_id, 'visits', :run_started, CURRENT_TIMESTAMP(),\\n            COUNT(DISTINCT FILE_NAME), :rows_read,\\n            :rows_inserted, :rows_updated, :rows_deleted, :rows_unchanged, :rows_folded,\\n            :rows_read - :rows_accepted - :rows_rejected, :rows_incomplete, :rows_rejected,\\n            :run_tidies, :run_warning\\n        FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n        WHERE RUN = :run_id;\\n    END IF;\\n    COMMIT;\\nEXCEPTION\\n    WHEN OTHER THEN\\n        -- The rows stay unread, for the next run.\\n        run_error := COALESCE(run_error, SQLERRM);\\n        ROLLBACK;\\n        INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\" (\\n            LEDGER, GENERATION, RUN, PIPELINE, STARTED_AT, FINISHED_AT, ERROR_MESSAGE\\n        )\\n        SELECT '14eb9f553308d926', 1, :run_id, 'visits', :run_started, CURRENT_TIMESTAMP(),\\n            :run_error;\\n        RAISE;\\nEND;\\n$$","reason":"Apply new rows to the target, in one transaction a run.","risk":null,"state":"succeeded"}]	{"state":"running","revision":1,"files":{"listed":0,"excluded":0,"loaded":0,"failed":0,"failed_files":[]}}	\N	2027-01-01 08:22:24.279223+00	2027-01-01 08:22:24.283908+00	2027-01-01 08:22:24.466211+00
23fc5dff-f01b-4952-9452-f31b3d92953b	3	start	ice-visits	2	1	{}	admin	b7e2ad01-d211-470b-9a9d-1a60f352c89f	succeeded	{}	[{"sql":"CREATE TABLE core.ice_visits (\\n    ID long,\\n    V string\\n)","reason":"Hold the rows.","risk":null,"state":"succeeded"}]	{"state":"running","revision":1}	\N	2027-01-01 08:22:25.051775+00	2027-01-01 08:22:25.054848+00	2027-01-01 08:22:25.094091+00
41a4fc9f-4897-4d77-89cc-54658ef98458	4	run	ice-visits	2	1	{}	admin	39c464ec-ffe8-4579-bd91-e2fb144f0117	succeeded	{}	[]	{"id":"b7908ed9-a682-4cba-88f6-3c1f925aa321","state":"succeeded","started_at":"2027-01-01T08:22:25.142Z","finished_at":"2027-01-01T08:22:25.357Z","rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	\N	2027-01-01 08:22:25.129922+00	2027-01-01 08:22:25.14042+00	2027-01-01 08:22:25.391169+00
d3a8525a-0cd1-4c84-9a1a-dde79d8f6f2c	8	start	ice-orders	4	1	{}	admin	f1d57c80-b877-4dfd-9553-99e87bba35a6	succeeded	{}	[{"sql":"CREATE TABLE core.ice_orders (\\n    ID long,\\n    V string\\n)","reason":"Hold the rows.","risk":null,"state":"succeeded"}]	{"state":"running","revision":1}	\N	2027-01-01 08:22:26.712757+00	2027-01-01 08:22:26.715057+00	2027-01-01 08:22:26.746619+00
9ef9308e-80d0-4bfa-ba54-bc16589f342a	9	run	ice-orders	4	1	{}	admin	a599de66-5ba2-425c-94f6-c7491cc29cdc	succeeded	{}	[]	{"id":"40abb608-e21e-45d8-b763-1677fe33f975","state":"succeeded","started_at":"2027-01-01T08:22:26.763Z","finished_at":"2027-01-01T08:22:26.896Z","rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1}	\N	2027-01-01 08:22:26.76054+00	2027-01-01 08:22:26.762324+00	2027-01-01 08:22:26.929346+00
965d91f5-a5ec-4bc6-93bb-12dd30251b4e	5	start	orders	3	1	{}	admin	b4492cd4-8389-45e7-9b47-661ff85c5bee	succeeded	{}	[{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS\\" (\\n    \\"ID\\" NUMBER(38,0),\\n    \\"V\\" VARCHAR\\n)","reason":"Create the target.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" (\\n    \\"FIRN_FILE_NAME\\" VARCHAR,\\n    \\"FIRN_FILE_KEY\\" VARCHAR,\\n    \\"FIRN_FILE_TIME\\" TIMESTAMP_NTZ,\\n    \\"FIRN_LOADED_AT\\" TIMESTAMP_LTZ,\\n    \\"FIRN_FILE_ROW\\" NUMBER(18,0),\\n    \\"FIRN_RUN\\" VARCHAR,\\n    \\"FIRN_KIND\\" VARCHAR,\\n    \\"FIRN_POSITION\\" VARCHAR,\\n    \\"ID\\" NUMBER(38,0),\\n    \\"FIRN_SENT_V\\" BOOLEAN,\\n    \\"V\\" VARCHAR\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"changes\\"}'","reason":"Keep a typed log, so that files can arrive in any order.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING\\" (\\n    \\"FIRN_FILE_NAME\\" VARCHAR,\\n    \\"FIRN_FILE_KEY\\" VARCHAR,\\n    \\"FIRN_FILE_TIME\\" TIMESTAMP_NTZ,\\n    \\"FIRN_LOADED_AT\\" TIMESTAMP_LTZ,\\n    \\"FIRN_FILE_ROW\\" NUMBER(18,0),\\n    \\"FIRN_RECORD\\" VARIANT,\\n    \\"FIRN_TRUNCATE_AT\\" VARCHAR\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"landing\\",\\"ledger\\":\\"0720d6e5e218c8cd\\",\\"generation\\":1,\\"built_for\\":{\\"/target/table\\":\\"DEMO.CORE.ORDERS\\",\\"/source/format/type\\":\\"json\\",\\"/operation/type\\":\\"merge\\",\\"/operation/keys\\":[\\"ID\\"],\\"/operation/order_by\\":[],\\"/operation/cdc\\":{\\"format\\":\\"debezium\\",\\"position\\":[],\\"partial\\":true},\\"/operation/delete_missing\\":false,\\"/operation/snapshot\\":\\"run\\"}}'","reason":"Land rows as they are, in a table that refuses no value.","risk":null,"state":"succeeded"},{"sql":"CREATE FILE FORMAT IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_FORMAT\\"\\n    TYPE = JSON\\n    STRIP_OUTER_ARRAY = TRUE\\n    STRIP_NULL_VALUES = FALSE\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"orders\\",\\"hash\\":\\"1e73a0371e6a14e0\\"}'","reason":"Say how the files are written.","risk":null,"state":"succeeded"},{"sql":"CREATE STAGE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STAGE\\"\\n    URL = 's3://lake/in/orders/'\\n    STORAGE_INTEGRATION = \\"LAKE_INT\\"\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"orders\\",\\"hash\\":\\"7e42f6213cb226fb\\"}'","reason":"Point at the source folder.","risk":null,"state":"succeeded"},{"sql":"CREATE STREAM IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STREAM\\"\\n    ON TABLE \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING\\"\\n    APPEND_ONLY = TRUE\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"orders\\",\\"hash\\":\\"48c1980e63b68397\\"}'","reason":"Track the rows that no run has read.","risk":null,"state":"succeeded"},{"sql":"CREATE PIPE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_PIPE\\"\\n    AUTO_INGEST = TRUE\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"orders\\",\\"hash\\":\\"e1f76f48b8a2fb45\\"}'\\nAS\\nCOPY INTO \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING\\" (\\n    FIRN_FILE_NAME, FIRN_FILE_KEY, FIRN_FILE_TIME, FIRN_LOADED_AT, FIRN_FILE_ROW,\\n    \\"FIRN_RECORD\\"\\n)\\nFROM (\\n    SELECT METADATA$FILENAME, METADATA$FILE_CONTENT_KEY, METADATA$FILE_LAST_MODIFIED,\\n        METADATA$START_SCAN_TIME, METADATA$FILE_ROW_NUMBER,\\n        $1\\n    FROM '@\\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STAGE\\"'\\n)\\nPATTERN = '([^/]*/)*([^./][^/]*[.]([^./]{0,2}|[^./]{4,}|[^tc./][^./]{2}|t[^m./][^./]|tm[^p./]|c[^r./][^./]|cr[^c./])|[^._/][^./]*|_[^./]{0,6}|_[^./]{8,}|_[^./]*[^SUCE./][^./]*)'\\nFILE_FORMAT = (FORMAT_NAME = '\\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_FORMAT\\"')\\nON_ERROR = SKIP_FILE","reason":"Load each new file into the landing table.","risk":null,"state":"succeeded"},{"sql":"CREATE TASK IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_TASK\\"\\n    WAREHOUSE = \\"LOAD_WH\\"\\n    TIMEZONE = 'UTC',\\n    AUTOCOMMIT = TRUE,\\n    ERROR_ON_NONDETERMINISTIC_MERGE = TRUE,\\n    QUOTED_IDENTIFIERS_IGNORE_CASE = FALSE,\\n    TIME_INPUT_FORMAT = 'AUTO',\\n    TIMESTAMP_INPUT_FORMAT = 'AUTO',\\n    DATE_OUTPUT_FORMAT = 'YYYY-MM-DD',\\n    TIME_OUTPUT_FORMAT = 'HH24:MI:SS.FF9',\\n    TIMESTAMP_NTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9',\\n    TIMESTAMP_LTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM',\\n    TIMESTAMP_TZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM'\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"orders\\",\\"hash\\":\\"24a4a72dda401fd3\\"}'\\n    TASK_AUTO_RETRY_ATTEMPTS = 2\\nAS\\nEXECUTE IMMEDIATE $$\\nDECLARE\\n    run_id VARCHAR DEFAULT UUID_STRING();\\n    run_started TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP();\\n    run_error VARCHAR;\\n    run_warning VARCHAR;\\n    run_tidies BOOLEAN DEFAULT FALSE;\\n    rows_read INTEGER DEFAULT 0;\\n    rows_rejected INTEGER DEFAULT 0;\\n    rows_accepted INTEGER DEFAULT 0;\\n    rows_folded INTEGER DEFAULT 0;\\n    rows_incomplete INTEGER DEFAULT 0;\\n    rows_inserted INTEGER DEFAULT 0;\\n    rows_updated INTEGER DEFAULT 0;\\n    rows_deleted INTEGER DEFAULT 0;\\n    rows_unchanged INTEGER DEFAULT 0;\\nBEGIN\\n    -- Inside the transaction every statement sees the same new rows.\\n    BEGIN TRANSACTION;\\n    SELECT COUNT(*) INTO :rows_read FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STREAM\\";\\n\\n    -- Cast the new rows. Those that do not fit are set aside, with the reason.\\n    INSERT ALL\\n        WHEN FIRN_REASON IS NOT NULL THEN INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_REJECTS\\" (\\n            LEDGER, GENERATION, RUN, REJECTED_AT, FILE_NAME, FILE_KEY, FILE_TIME, FILE_ROW,\\n            COLUMN_NAME, REASON, RAW\\n        ) VALUES (\\n            FIRN_LEDGER, FIRN_GENERATION, FIRN_RUN, FIRN_STARTED_AT, FIRN_FILE_NAME, FIRN_FILE_KEY,\\n            FIRN_FILE_TIME, FIRN_FILE_ROW, FIRN_COLUMN, FIRN_REASON, FIRN_CONTENT\\n        )\\n        WHEN FIRN_REASON IS NULL AND FIRN_KIND <> 'S' THEN INTO \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" (\\n            \\"FIRN_FILE_NAME\\", \\"FIRN_FILE_KEY\\", \\"FIRN_FILE_TIME\\", \\"FIRN_LOADED_AT\\",\\n            \\"FIRN_FILE_ROW\\", \\"FIRN_RUN\\", \\"FIRN_KIND\\", \\"FIRN_POSITION\\", \\"ID\\",\\n            \\"FIRN_SENT_V\\", \\"V\\"\\n        ) VALUES (\\n            \\"FIRN_FILE_NAME\\", \\"FIRN_FILE_KEY\\", \\"FIRN_FILE_TIME\\", \\"FIRN_LOADED_AT\\",\\n            \\"FIRN_FILE_ROW\\", \\"FIRN_RUN\\", \\"FIRN_KIND\\", \\"FIRN_POSITION\\", \\"ID\\",\\n            \\"FIRN_SENT_V\\", \\"V\\"\\n        )\\n        WHEN FIRN_REASON IS NULL AND FIRN_MOVED THEN INTO \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" (\\n            \\"FIRN_FILE_NAME\\", \\"FIRN_FILE_KEY\\", \\"FIRN_FILE_TIME\\", \\"FIRN_LOADED_AT\\",\\n            \\"FIRN_FILE_ROW\\", \\"FIRN_RUN\\", \\"FIRN_KIND\\", \\"FIRN_POSITION\\", \\"ID\\"\\n        ) VALUES (\\n            \\"FIRN_FILE_NAME\\", \\"FIRN_FILE_KEY\\", \\"FIRN_FILE_TIME\\", \\"FIRN_LOADED_AT\\",\\n            \\"FIRN_FILE_ROW\\", \\"FIRN_RUN\\", \\"FIRN_DELETE\\", \\"FIRN_POSITION\\", \\"FIRN_OLD_1\\"\\n        )\\n    SELECT * FROM (\\n        WITH LANDED AS (\\n            SELECT L.FIRN_FILE_NAME, L.FIRN_FILE_TIME, L.FIRN_LOADED_AT, L.FIRN_FILE_ROW,\\n                COALESCE(L.FIRN_FILE_KEY, L.FIRN_FILE_TIME::VARCHAR) AS FIRN_FILE_KEY,\\n                L.\\"FIRN_RECORD\\", L.FIRN_TRUNCATE_AT\\n            FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STREAM\\" AS L\\n        ), UNWRAPPED AS (\\n            SELECT *,\\n                COALESCE(FIRN_RECORD['payload'], FIRN_RECORD) AS FIRN_EVENT\\n            FROM LANDED\\n        ), TOLD AS (\\n            SELECT *,\\n                UPPER(FIRN_EVENT['op']::VARCHAR) AS FIRN_OP\\n            FROM UNWRAPPED\\n        ), KINDS AS (\\n            -- Insert, update, delete, truncate or skip; and a text that sorts as the changes do.\\n            SELECT *,\\n                CASE\\n                    WHEN FIRN_TRUNCATE_AT IS NOT NULL THEN 'T'\\n                    WHEN STRIP_NULL_VALUE(FIRN_EVENT) IS NULL THEN 'S'\\n                    WHEN FIRN_OP IN ('C', 'R') THEN 'I'\\n                    WHEN FIRN_OP IN ('U') THEN 'U'\\n                    WHEN FIRN_OP IN ('D') THEN 'D'\\n                    WHEN FIRN_OP IN ('T') THEN 'T'\\n                    WHEN FIRN_OP IN ('M') THEN 'S'\\n                END AS FIRN_KIND,\\n                COALESCE(FIRN_TRUNCATE_AT, IFF(FIRN_EVENT['op']::VARCHAR = 'r' OR FIRN_EVENT['source']['snapshot']::VARCHAR IN (\\n                    'true', 'first', 'first_in_data_collection', 'last_in_data_collection',\\n                    'last'), '0', COALESCE(\\n                    -- SQL Server\\n                    UPPER(FIRN_EVENT['source']['commit_lsn']::VARCHAR || '.' || FIRN_EVENT['source']['change_lsn']::VARCHAR)\\n                        || COALESCE(IFF(REGEXP_LIKE(FIRN_EVENT['source']['event_serial_no']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['event_serial_no']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['event_serial_no']::VARCHAR, '0'), NULL), ''),\\n                    -- MySQL\\n                    IFF(REGEXP_LIKE(REGEXP_SUBSTR(FIRN_EVENT['source']['file']::VARCHAR, '[0-9]+$'), '[0-9]+'),\\n                        LPAD(LENGTH(LTRIM(REGEXP_SUBSTR(FIRN_EVENT['source']['file']::VARCHAR, '[0-9]+$'), '0'))::VARCHAR, 8, '0') || ':' || LTRIM(REGEXP_SUBSTR(FIRN_EVENT['source']['file']::VARCHAR, '[0-9]+$'), '0'), NULL)\\n                        || IFF(REGEXP_LIKE(FIRN_EVENT['source']['pos']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['pos']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['pos']::VARCHAR, '0'), NULL)\\n                        || COALESCE(IFF(REGEXP_LIKE(FIRN_EVENT['source']['row']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['row']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['row']::VARCHAR, '0'), NULL), ''),\\n                    -- Oracle\\n                    COALESCE(IFF(REGEXP_LIKE(FIRN_EVENT['source']['commit_scn']::VARCHAR, '[0-9]+'),\\n                        LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['commit_scn']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['commit_scn']::VARCHAR, '0'), NULL), IFF(REGEXP_LIKE(FIRN_EVENT['source']['scn']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['scn']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['scn']::VARCHAR, '0'), NULL))\\n                        || IFF(REGEXP_LIKE(FIRN_EVENT['source']['scn']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['scn']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['scn']::VARCHAR, '0'), NULL)\\n                        || COALESCE(UPPER(TRIM(FIRN_EVENT['source']['rs_id']::VARCHAR)), '')\\n                        || COALESCE(IFF(REGEXP_LIKE(FIRN_EVENT['source']['ssn']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['ssn']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['ssn']::VARCHAR, '0'), NULL), ''),\\n                    -- PostgreSQL\\n                    IFF(REGEXP_LIKE(FIRN_EVENT['source']['lsn']::VARCHAR, '[0-9]+'),\\n                        LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['lsn']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['lsn']::VARCHAR, '0'), NULL)))) AS FIRN_POSITION\\n            FROM TOLD\\n        ), IMAGES AS (\\n            SELECT *,\\n                AS_OBJECT(IFF(FIRN_KIND = 'D', FIRN_EVENT['before'], FIRN_EVENT['after'])) AS FIRN_ROW,\\n                AS_OBJECT(FIRN_EVENT['before']) AS FIRN_BEFORE\\n            FROM KINDS\\n        ), FIELDS AS (\\n            SELECT *,\\n                GET_IGNORE_CASE(FIRN_ROW, 'ID') AS \\"FIRN_RAW_ID\\",\\n                GET_IGNORE_CASE(FIRN_ROW, 'V') AS \\"FIRN_RAW_V\\",\\n                GET_IGNORE_CASE(FIRN_BEFORE, 'ID') AS \\"FIRN_RAW_FIRN_OLD_1\\"\\n            FROM IMAGES\\n        ), DESCRIBED AS (\\n            SELECT *,\\n                FILTER(FIRN_RECORD['schema']['fields']::ARRAY, F -> F['field']::VARCHAR IN ('before', 'after'))[0]['fields']::ARRAY AS FIRN_SCHEMA\\n            FROM FIELDS\\n        ), DECLARED AS (\\n            -- Only the schema has a time's unit and a decimal's scale.\\n            SELECT *,\\n                FILTER(FIRN_SCHEMA, F -> UPPER(F['field']::VARCHAR) = 'ID')[0] AS \\"FIRN_TYPE_ID\\",\\n                FILTER(FIRN_SCHEMA, F -> UPPER(F['field']::VARCHAR) = 'ID')[0] AS \\"FIRN_TYPE_FIRN_OLD_1\\"\\n            FROM DESCRIBED\\n        ), ENCODED AS (\\n            SELECT *,\\n                HEX_ENCODE(CASE\\n                    WHEN IS_OBJECT(\\"FIRN_RAW_ID\\")\\n                        THEN COALESCE(AS_BINARY(\\"FIRN_RAW_ID\\"['value']), TRY_TO_BINARY(\\"FIRN_RAW_ID\\"['value']::VARCHAR, 'BASE64'))\\n                    WHEN IS_VARCHAR(\\"FIRN_RAW_ID\\") AND \\"FIRN_TYPE_ID\\"['name']::VARCHAR = 'org.apache.kafka.connect.data.Decimal'\\n                        THEN TRY_TO_BINARY(\\"FIRN_RAW_ID\\"::VARCHAR, 'BASE64')\\n                END) AS \\"FIRN_HEX_ID\\",\\n                TRY_TO_NUMBER(COALESCE(\\"FIRN_RAW_ID\\"['scale'], \\"FIRN_TYPE_ID\\"['parameters']['scale'])::VARCHAR) AS \\"FIRN_SCALE_ID\\",\\n                HEX_ENCODE(CASE\\n                    WHEN IS_OBJECT(\\"FIRN_RAW_FIRN_OLD_1\\")\\n                        THEN COALESCE(AS_BINARY(\\"FIRN_RAW_FIRN_OLD_1\\"['value']), TRY_TO_BINARY(\\"FIRN_RAW_FIRN_OLD_1\\"['value']::VARCHAR, 'BASE64'))\\n                    WHEN IS_VARCHAR(\\"FIRN_RAW_FIRN_OLD_1\\") AND \\"FIRN_TYPE_FIRN_OLD_1\\"['name']::VARCHAR = 'org.apache.kafka.connect.data.Decimal'\\n                        THEN TRY_TO_BINARY(\\"FIRN_RAW_FIRN_OLD_1\\"::VARCHAR, 'BASE64')\\n                END) AS \\"FIRN_HEX_FIRN_OLD_1\\",\\n                TRY_TO_NUMBER(COALESCE(\\"FIRN_RAW_FIRN_OLD_1\\"['scale'], \\"FIRN_TYPE_FIRN_OLD_1\\"['parameters']['scale'])::VARCHAR) AS \\"FIRN_SCALE_FIRN_OLD_1\\"\\n            FROM DECLARED\\n        ), DECODED AS (\\n            -- A decimal's bytes are its unscaled value, in two's complement.\\n            SELECT *,\\n                IFF(\\"FIRN_HEX_ID\\" IS NULL, \\"FIRN_RAW_ID\\"::VARCHAR, IFF(\\"FIRN_HEX_ID\\" < '8', '0', '-0') || LTRIM(INSERT(LPAD(\\n                    IFF(\\"FIRN_HEX_ID\\" < '8', TRY_TO_NUMBER(\\"FIRN_HEX_ID\\", 'XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX'),\\n                        NULLIF(TRY_TO_NUMBER(TRANSLATE(\\"FIRN_HEX_ID\\", '0123456789ABCDEF', 'FEDCBA9876543210'), 'XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX'),\\n                            99999999999999999999999999999999999999) + 1\\n                    )::VARCHAR, 99, '0'), IFF(\\"FIRN_SCALE_ID\\" BETWEEN 0 AND 99, 100 - \\"FIRN_SCALE_ID\\", NULL), 0, '.'), '0') || '0') AS \\"FIRN_NUMERAL_ID\\",\\n                IFF(\\"FIRN_HEX_FIRN_OLD_1\\" IS NULL, \\"FIRN_RAW_FIRN_OLD_1\\"::VARCHAR, IFF(\\"FIRN_HEX_FIRN_OLD_1\\" < '8', '0', '-0') || LTRIM(INSERT(LPAD(\\n                    IFF(\\"FIRN_HEX_FIRN_OLD_1\\" < '8', TRY_TO_NUMBER(\\"FIRN_HEX_FIRN_OLD_1\\", 'XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX'),\\n                        NULLIF(TRY_TO_NUMBER(TRANSLATE(\\"FIRN_HEX_FIRN_OLD_1\\", '0123456789ABCDEF', 'FEDCBA9876543210'), 'XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX'),\\n                            99999999999999999999999999999999999999) + 1\\n                    )::VARCHAR, 99, '0'), IFF(\\"FIRN_SCALE_FIRN_OLD_1\\" BETWEEN 0 AND 99, 100 - \\"FIRN_SCALE_FIRN_OLD_1\\", NULL), 0, '.'), '0') || '0') AS \\"FIRN_NUMERAL_FIRN_OLD_1\\"\\n            FROM ENCODED\\n        ), TYPED AS (\\n            -- A value that does not fit gives NULL.\\n            SELECT *,\\n                IFF(REGEXP_LIKE(\\"FIRN_NUMERAL_ID\\", '[^.eE]*([.]0*)?')\\n                    OR (\\"FIRN_NUMERAL_ID\\" ILIKE '%e%' AND MOD(TRY_TO_DOUBLE(\\"FIRN_NUMERAL_ID\\"), 1) = 0),\\n                    TRY_TO_NUMBER(\\"FIRN_NUMERAL_ID\\", 38, 0), NULL) AS \\"ID\\",\\n                IFF(FIRN_KIND = 'D', NULL, TRY_CAST(\\"FIRN_RAW_V\\"::VARCHAR AS VARCHAR)) AS \\"V\\",\\n                (\\"FIRN_RAW_V\\" IS NOT NULL AND COALESCE(\\"FIRN_RAW_V\\"::VARCHAR NOT IN (\\n                    '__debezium_unavailable_value', 'X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==',\\n                    '5F5F646562657A69756D5F756E617661696C61626C655F76616C7565',\\n                    '[\\"__debezium_unavailable_value\\"]',\\n                    '{\\"__debezium_unavailable_value\\":\\"__debezium_unavailable_value\\"}',\\n                    '[95,95,100,101,98,101,122,105,117,109,95,117,110,97,118,97,105,108,97,98,108,101,95,118,97,108,117,101]'), TRUE)) AS \\"FIRN_SENT_V\\",\\n                IFF(REGEXP_LIKE(\\"FIRN_NUMERAL_FIRN_OLD_1\\", '[^.eE]*([.]0*)?')\\n                    OR (\\"FIRN_NUMERAL_FIRN_OLD_1\\" ILIKE '%e%' AND MOD(TRY_TO_DOUBLE(\\"FIRN_NUMERAL_FIRN_OLD_1\\"), 1) = 0),\\n                    TRY_TO_NUMBER(\\"FIRN_NUMERAL_FIRN_OLD_1\\", 38, 0), NULL) AS \\"FIRN_OLD_1\\"\\n            FROM DECODED\\n        ), JUDGED AS (\\n            SELECT *,\\n                CASE\\n                    WHEN FIRN_KIND = 'S' THEN NULL\\n                    WHEN FIRN_KIND IS NULL\\n                        THEN OBJECT_CONSTRUCT('reason', 'the kind of change is missing or unknown')\\n                    WHEN FIRN_POSITION IS NULL\\n                        THEN OBJECT_CONSTRUCT('reason', 'the change''s position is missing, or is not a whole number')\\n                    WHEN FIRN_KIND = 'T' THEN NULL\\n                    WHEN NOT (STRIP_NULL_VALUE(\\"FIRN_RAW_ID\\") IS NOT NULL)\\n                        THEN OBJECT_CONSTRUCT('column', 'ID', 'reason', 'the key is missing')\\n                    WHEN \\"ID\\" IS NULL AND STRIP_NULL_VALUE(\\"FIRN_RAW_ID\\") IS NOT NULL\\n                        THEN OBJECT_CONSTRUCT('column', 'ID', 'reason', 'the value does not fit NUMBER(38,0); if it is a base64 decimal with no schema and of this scale, set the column''s format to base64')\\n                    WHEN FIRN_KIND = 'D' THEN NULL\\n                    WHEN \\"FIRN_SENT_V\\" AND \\"V\\" IS NULL AND STRIP_NULL_VALUE(\\"FIRN_RAW_V\\") IS NOT NULL\\n                        THEN OBJECT_CONSTRUCT('column', 'V', 'reason', 'the value does not fit VARCHAR')\\n                END AS FIRN_PROBLEM,\\n                (FIRN_KIND = 'U'\\n                    AND \\"FIRN_OLD_1\\" IS NOT NULL\\n                    AND (\\"FIRN_OLD_1\\" IS DISTINCT FROM \\"ID\\")) AS FIRN_MOVED\\n            FROM TYPED\\n        ), ARRIVED AS (\\n            SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD\\n            FROM LANDED AS S\\n            GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME\\n        ), APPLIED AS (\\n            SELECT FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW\\n            FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n            WHERE LEDGER = '0720d6e5e218c8cd' AND GENERATION = 1 AND STATE = 'APPLIED'\\n                AND FILE_NAME IN (SELECT FIRN_FILE_NAME FROM ARRIVED)\\n            -- Of the versions written in one second, an earlier one that comes back is new.\\n            QUALIFY LOADED_AT = MAX(LOADED_AT) OVER (PARTITION BY FILE_NAME, FILE_TIME)\\n        ), LOADS AS (\\n            -- All the pieces of a file get the load time of the first.\\n            SELECT S.FIRN_FILE_NAME AS FILE_NAME, S.FIRN_FILE_KEY AS FILE_KEY, S.FIRN_FILE_TIME AS FILE_TIME,\\n                COALESCE(MAX(F.LOADED_AT), MAX(S.LAST_LOAD)) AS LOADED_AT\\n            FROM ARRIVED AS S\\n            LEFT JOIN APPLIED AS F\\n                ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n                    AND F.FILE_TIME = S.FIRN_FILE_TIME\\n            GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME\\n        )\\n        -- Each row once, unless an earlier load of it was applied.\\n        SELECT '0720d6e5e218c8cd' AS FIRN_LEDGER, 1 AS FIRN_GENERATION,\\n            :run_id AS FIRN_RUN, :run_started AS FIRN_STARTED_AT,\\n            S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.FIRN_FILE_ROW,\\n            S.FIRN_PROBLEM['column']::VARCHAR AS FIRN_COLUMN,\\n            S.FIRN_PROBLEM['reason']::VARCHAR AS FIRN_REASON,\\n            IFF(S.FIRN_PROBLEM IS NOT NULL, S.FIRN_RECORD, NULL) AS FIRN_CONTENT,\\n            V.LOADED_AT AS FIRN_LOADED_AT, S.FIRN_KIND, S.FIRN_POSITION,\\n            S.FIRN_MOVED, 'D' AS FIRN_DELETE, S.\\"ID\\", S.\\"V\\", S.\\"FIRN_SENT_V\\",\\n            S.\\"FIRN_OLD_1\\"\\n        FROM JUDGED AS S\\n        INNER JOIN LOADS AS V\\n            ON V.FILE_NAME = S.FIRN_FILE_NAME AND V.FILE_KEY = S.FIRN_FILE_KEY\\n                AND V.FILE_TIME = S.FIRN_FILE_TIME\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n                AND F.FILE_TIME = S.FIRN_FILE_TIME\\n            AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n            AND S.FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW\\n        WHERE F.FILE_NAME IS NULL\\n        QUALIFY ROW_NUMBER() OVER (\\n            PARTITION BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.FIRN_FILE_ROW\\n            ORDER BY S.FIRN_LOADED_AT DESC) = 1\\n    ) AS SORTED;\\n\\n    -- Record what became of every row, as ranges of row numbers, since a file can land in pieces.\\n    -- A range stays within one block of 10,000 rows, so that looking a row up is a join on equality.\\n    INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\" (\\n        LEDGER, GENERATION, RUN, FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW, STATE\\n    )\\n    WITH LANDED AS (\\n        SELECT L.FIRN_FILE_NAME, L.FIRN_FILE_TIME, L.FIRN_LOADED_AT, L.FIRN_FILE_ROW,\\n            COALESCE(L.FIRN_FILE_KEY, L.FIRN_FILE_TIME::VARCHAR) AS FIRN_FILE_KEY\\n        FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STREAM\\" AS L\\n    ), ARRIVED AS (\\n        SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD\\n        FROM LANDED AS S\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME\\n    ), APPLIED AS (\\n        SELECT FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW\\n        FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n        WHERE LEDGER = '0720d6e5e218c8cd' AND GENERATION = 1 AND STATE = 'APPLIED'\\n            AND FILE_NAME IN (SELECT FIRN_FILE_NAME FROM ARRIVED)\\n        -- Of the versions written in one second, an earlier one that comes back is new.\\n        QUALIFY LOADED_AT = MAX(LOADED_AT) OVER (PARTITION BY FILE_NAME, FILE_TIME)\\n    ), LOADS AS (\\n        -- All the pieces of a file get the load time of the first.\\n        SELECT S.FIRN_FILE_NAME AS FILE_NAME, S.FIRN_FILE_KEY AS FILE_KEY, S.FIRN_FILE_TIME AS FILE_TIME,\\n            COALESCE(MAX(F.LOADED_AT), MAX(S.LAST_LOAD)) AS LOADED_AT\\n        FROM ARRIVED AS S\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n                AND F.FILE_TIME = S.FIRN_FILE_TIME\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME\\n    ), JUDGED AS (\\n        SELECT S.*,\\n            CASE\\n                WHEN F.FILE_NAME IS NOT NULL THEN 'REPEATED'\\n                WHEN R.FILE_NAME IS NOT NULL THEN 'REJECTED'\\n                ELSE 'APPLIED'\\n            END AS VERDICT\\n        FROM LANDED AS S\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n                AND F.FILE_TIME = S.FIRN_FILE_TIME\\n            AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n            AND S.FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW\\n        LEFT JOIN \\"DEMO\\".\\"CORE\\".\\"FIRN_REJECTS\\" AS R\\n            ON R.RUN = :run_id AND R.FILE_ROW = S.FIRN_FILE_ROW\\n            AND R.FILE_NAME = S.FIRN_FILE_NAME AND R.FILE_KEY = S.FIRN_FILE_KEY\\n                AND R.FILE_TIME = S.FIRN_FILE_TIME\\n    ), NUMBERED AS (\\n        -- Row number less rank is the same all along an unbroken range.\\n        SELECT S.*, S.FIRN_FILE_ROW - DENSE_RANK() OVER (\\n            PARTITION BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.VERDICT\\n            ORDER BY S.FIRN_FILE_ROW) AS STRETCH\\n        FROM JUDGED AS S\\n    ), RANGES AS (\\n        SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.VERDICT,\\n            MAX(S.FIRN_FILE_TIME) AS LAST_TIME, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD,\\n            MIN(S.FIRN_FILE_ROW) AS LOWEST, MAX(S.FIRN_FILE_ROW) AS HIGHEST\\n        FROM NUMBERED AS S\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.VERDICT,\\n            S.STRETCH, S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n    )\\n    SELECT '0720d6e5e218c8cd', 1, :run_id, S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.LAST_TIME,\\n        IFF(S.VERDICT = 'APPLIED', V.LOADED_AT, S.LAST_LOAD), S.LOWEST, S.HIGHEST, S.VERDICT\\n    FROM RANGES AS S\\n    INNER JOIN LOADS AS V\\n        ON V.FILE_NAME = S.FIRN_FILE_NAME AND V.FILE_KEY = S.FIRN_FILE_KEY\\n            AND V.FILE_TIME = S.FIRN_FILE_TIME;\\n\\n    SELECT COALESCE(SUM(IFF(STATE = 'APPLIED', LAST_ROW - FIRST_ROW + 1, 0)), 0),\\n        COALESCE(SUM(IFF(STATE = 'REJECTED', LAST_ROW - FIRST_ROW + 1, 0)), 0)\\n    INTO :rows_accepted, :rows_rejected\\n    FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n    WHERE RUN = :run_id;\\n\\n    MERGE INTO \\"DEMO\\".\\"CORE\\".\\"ORDERS\\" AS T USING (\\n        WITH TRUNCATION AS (\\n            SELECT FIRN_RUN, FIRN_POSITION, FIRN_FILE_TIME, FIRN_FILE_NAME, FIRN_LOADED_AT, FIRN_FILE_ROW\\n            FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\"\\n            WHERE FIRN_KIND = 'T'\\n            QUALIFY ROW_NUMBER() OVER (ORDER BY FIRN_POSITION DESC, FIRN_FILE_TIME DESC, FIRN_FILE_NAME DESC,\\n            FIRN_LOADED_AT DESC, FIRN_FILE_ROW DESC) = 1\\n        ), TOUCHED AS (\\n            -- A truncate that is new in this run touches every key.\\n            SELECT DISTINCT \\"ID\\" FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" WHERE FIRN_RUN = :run_id AND FIRN_KIND <> 'T'\\n            UNION\\n            SELECT \\"ID\\" FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS\\" CROSS JOIN TRUNCATION WHERE TRUNCATION.FIRN_RUN = :run_id\\n        ), HISTORY AS (\\n            -- For each of those the whole log decides, so a late file cannot undo a newer one.\\n            SELECT C.\\"ID\\",\\n            FIRN_POSITION, FIRN_FILE_TIME, FIRN_FILE_NAME, FIRN_LOADED_AT, FIRN_FILE_ROW,\\n            FIRN_KIND, C.\\"V\\", (\\"FIRN_SENT_V\\" OR FIRN_KIND = 'D') AS \\"FIRN_SENT_V\\"\\n            FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" AS C\\n            INNER JOIN TOUCHED AS K ON C.\\"ID\\" = K.\\"ID\\"\\n            WHERE C.FIRN_KIND <> 'T'\\n            UNION ALL\\n            -- The newest truncate is a delete of each key at its place in the order.\\n            SELECT \\"ID\\", FIRN_POSITION, FIRN_FILE_TIME, FIRN_FILE_NAME, FIRN_LOADED_AT, FIRN_FILE_ROW,\\n                'D', NULL, TRUE\\n            FROM TOUCHED CROSS JOIN TRUNCATION\\n        ), NUMBERED AS (\\n            -- Age 1 is the newest change of its key.\\n            SELECT *,\\n                ROW_NUMBER() OVER (\\n                    PARTITION BY \\"ID\\"\\n                    ORDER BY FIRN_POSITION DESC, FIRN_FILE_TIME DESC, FIRN_FILE_NAME DESC,\\n                    FIRN_LOADED_AT DESC, FIRN_FILE_ROW DESC) AS FIRN_AGE\\n            FROM HISTORY\\n        )\\n        -- Each column takes the newest change that sent it, whether or not MIN_BY skips NULL values.\\n        SELECT \\"ID\\",\\n            MIN_BY(FIRN_KIND, FIRN_AGE) = 'D' AS FIRN_GONE,\\n            IFF(MIN_BY(N.\\"V\\" IS NULL, IFF(N.\\"FIRN_SENT_V\\", FIRN_AGE, NULL)), NULL,\\n                MIN_BY(N.\\"V\\", IFF(N.\\"FIRN_SENT_V\\", FIRN_AGE, NULL))) AS \\"V\\",\\n            COUNT(IFF(N.\\"FIRN_SENT_V\\", FIRN_AGE, NULL)) > 0 AS \\"FIRN_SENT_V\\"\\n        FROM NUMBERED AS N\\n        GROUP BY \\"ID\\"\\n    ) AS S ON T.\\"ID\\" = S.\\"ID\\"\\n    WHEN MATCHED AND (S.FIRN_GONE) THEN DELETE\\n    WHEN MATCHED AND (\\n        (S.\\"FIRN_SENT_V\\" AND T.\\"V\\" IS DISTINCT FROM S.\\"V\\")\\n    ) THEN UPDATE SET\\n        \\"V\\" = IFF(S.\\"FIRN_SENT_V\\", S.\\"V\\", T.\\"V\\")\\n    WHEN NOT MATCHED AND NOT S.FIRN_GONE THEN INSERT (\\n        \\"ID\\", \\"V\\"\\n    ) VALUES (\\n        S.\\"ID\\", S.\\"V\\"\\n    );\\n    SELECT \\"number of rows inserted\\", \\"number of rows updated\\", \\"number of rows deleted\\"\\n    INTO :rows_inserted, :rows_updated, :rows_deleted\\n    FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()));\\n\\n    SELECT GREATEST(:rows_accepted - COUNT(*), 0),\\n        GREATEST(COUNT(*) - :rows_inserted - :rows_updated - :rows_deleted, 0)\\n    INTO :rows_folded, :rows_unchanged\\n    FROM (SELECT DISTINCT \\"ID\\" FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" WHERE FIRN_RUN = :run_id AND FIRN_KIND <> 'T') AS TOUCHED;\\n\\n    SELECT COUNT(*) INTO :rows_incomplete\\n    FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\"\\n    WHERE FIRN_RUN = :run_id AND FIRN_KIND = 'I' AND NOT (\\n        \\"FIRN_SENT_V\\"\\n    );\\n\\n    IF (rows_read > 0) THEN\\n        -- Upkeep is due after a while, or when half of the log is new.\\n        SELECT COALESCE(MAX(LAST_TIDIED) < DATEADD(SECOND, -86400, CURRENT_TIMESTAMP()), TRUE)\\n            OR 2 * (:rows_read + COALESCE(SUM(IFF(FINISHED_AT > LAST_TIDIED, ROWS_READ, 0)), 0))\\n                > (SELECT COUNT(*) FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\")\\n        INTO :run_tidies\\n        FROM (\\n            SELECT FINISHED_AT, ROWS_READ, MAX(IFF(TIDIED, FINISHED_AT, NULL)) OVER () AS LAST_TIDIED\\n            FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\"\\n            WHERE LEDGER = '0720d6e5e218c8cd' AND GENERATION = 1\\n        ) AS EARLIER;\\n        IF (run_tidies) THEN\\n            -- Landed rows go once they are old, and the ledger has them.\\n            DELETE FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING\\" USING \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\" AS F\\n            WHERE FIRN_LOADED_AT < DATEADD(SECOND, -2592000, CURRENT_TIMESTAMP()) AND FIRN_FILE_ROW > 0\\n                AND F.LEDGER = '0720d6e5e218c8cd' AND F.GENERATION = 1\\n                AND F.FILE_NAME = FIRN_FILE_NAME AND F.FILE_TIME >= FIRN_FILE_TIME\\n                AND F.FILE_KEY = COALESCE(FIRN_FILE_KEY, FIRN_FILE_TIME::VARCHAR)\\n                AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = FIRN_FILE_ROW - MOD(FIRN_FILE_ROW, 10000)\\n                AND FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW;\\n            \\n            -- A change that is the newest neither for its key nor for any column can never matter again.\\n            DELETE FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\"\\n            WHERE FIRN_POSITION < (SELECT MAX(FIRN_POSITION) FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" WHERE FIRN_KIND = 'T');\\n            DELETE FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" USING (\\n                SELECT FIRN_FILE_NAME AS FILE_NAME, FIRN_FILE_KEY AS FILE_KEY, FIRN_FILE_TIME AS FILE_TIME,\\n                    FIRN_LOADED_AT AS LOADED_AT, FIRN_FILE_ROW AS FILE_ROW, FIRN_KIND AS KIND\\n                FROM (\\n                    SELECT *,\\n                        ROW_NUMBER() OVER (\\n                            PARTITION BY \\"ID\\"\\n                            ORDER BY FIRN_POSITION DESC, FIRN_FILE_TIME DESC, FIRN_FILE_NAME DESC,\\n                            FIRN_LOADED_AT DESC, FIRN_FILE_ROW DESC) AS FIRN_AGE\\n                    FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\"\\n                    WHERE FIRN_KIND <> 'T'\\n                ) AS NUMBERED\\n                QUALIFY FIRN_AGE > 1\\n                    AND FIRN_AGE IS DISTINCT FROM MIN(IFF((\\"FIRN_SENT_V\\" OR FIRN_KIND = 'D'), FIRN_AGE, NULL)) OVER (PARTITION BY \\"ID\\")\\n            ) AS SPENT\\n            WHERE FIRN_FILE_NAME = SPENT.FILE_NAME AND FIRN_FILE_KEY = SPENT.FILE_KEY\\n                AND FIRN_FILE_TIME = SPENT.FILE_TIME AND FIRN_LOADED_AT = SPENT.LOADED_AT\\n                AND FIRN_FILE_ROW = SPENT.FILE_ROW AND FIRN_KIND = SPENT.KIND;\\n        END IF;\\n    END IF;\\n\\n    IF (rows_read > 0 OR run_warning IS NOT NULL) THEN\\n        INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\" (\\n            LEDGER, GENERATION, RUN, PIPELINE, STARTED_AT, FINISHED_AT, FILE_COUNT, ROWS_READ,\\n            ROWS_INSERTED, ROWS_UPDATED, ROWS_DELETED, ROWS_UNCHANGED, ROWS_FOLDED,\\n            ROWS_REPEATED, ROWS_INCOMPLETE, ROWS_REJECTED, TIDIED, WARNING_MESSAGE\\n        )\\n        SELECT '0720d6e5e218c8cd', 1, :run_id, 'orders', :run_started, CURRENT_TIMESTAMP(),\\n            COUNT(DISTINCT FILE_NAME), :rows_read,\\n            :rows_inserted, :rows_updated, :rows_deleted, :rows_unchanged, :rows_folded,\\n            :rows_read - :rows_accepted - :rows_rejected, :rows_incomplete, :rows_rejected,\\n            :run_tidies, :run_warning\\n        FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n        WHERE RUN = :run_id;\\n    END IF;\\n    COMMIT;\\nEXCEPTION\\n    WHEN OTHER THEN\\n        -- The rows stay unread, for the next run.\\n        run_error := COALESCE(run_error, SQLERRM);\\n        ROLLBACK;\\n        INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\" (\\n            LEDGER, GENERATION, RUN, PIPELINE, STARTED_AT, FINISHED_AT, ERROR_MESSAGE\\n        )\\n        SELECT '0720d6e5e218c8cd', 1, :run_id, 'orders', :run_started, CURRENT_TIMESTAMP(),\\n            :run_error;\\n        RAISE;\\nEND;\\n$$","reason":"Apply new rows to the target, in one transaction a run.","risk":null,"state":"succeeded"}]	{"state":"running","revision":1,"files":{"listed":0,"excluded":0,"loaded":0,"failed":0,"failed_files":[]}}	\N	2027-01-01 08:22:25.399929+00	2027-01-01 08:22:25.402236+00	2027-01-01 08:22:25.507688+00
a1a9b9d1-8f3f-4393-b902-d7eb1a536817	10	run	ice-orders	4	1	{}	admin	0be899a5-5c95-4750-ae66-e6b184003c35	succeeded	{}	[]	{"id":"cf8a1f48-d5a3-4395-9976-1ebeca2a6d88","state":"succeeded","started_at":"2027-01-01T08:22:26.943Z","finished_at":"2027-01-01T08:22:27.086Z","rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	\N	2027-01-01 08:22:26.940867+00	2027-01-01 08:22:26.942698+00	2027-01-01 08:22:27.120947+00
5008b64a-8a22-4529-bc43-aba227f0cc13	11	publish	visits	1	2	{}	admin	da8f081b-7097-4f8a-b03e-f7d55bf6b43f	queued	{}	[]	\N	\N	2027-01-01 08:22:27.608706+00	\N	\N
33076e31-cf57-4ab1-9d77-b61e2bae68ff	7	run	orders	3	1	{}	admin	128d1723-88d0-48ad-b5fb-9250db7a80e0	succeeded	{}	[{"sql":"EXECUTE TASK \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_TASK\\"","reason":"Apply the rows that are new.","risk":null,"state":"succeeded"}]	{"id":"65a08e95-5827-466f-b7b5-43848d3aea2b","state":"succeeded","started_at":"2027-01-01T08:22:26.359Z","finished_at":"2027-01-01T08:22:26.620Z","rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	\N	2027-01-01 08:22:26.322963+00	2027-01-01 08:22:26.324837+00	2027-01-01 08:22:26.704009+00
165d1210-fcb9-463f-9cbf-a1928320dad5	12	run	ice-visits	2	1	{}	admin	9c0733e9-9acc-425d-9ff3-9b1089bf59d4	queued	{}	[]	\N	\N	2027-01-01 08:22:27.622711+00	\N	\N
97bee01c-278f-4fc4-b068-822358f44f62	6	run	orders	3	1	{}	admin	ce4db067-dfbf-4f2b-bf98-0f8ce69cbb6a	succeeded	{}	[{"sql":"EXECUTE TASK \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_TASK\\"","reason":"Apply the rows that are new.","risk":null,"state":"succeeded"}]	{"id":"6e50ff29-8b16-4b41-9799-e7c8ccc839e9","state":"succeeded","started_at":"2027-01-01T08:22:25.595Z","finished_at":"2027-01-01T08:22:26.099Z","rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1}	\N	2027-01-01 08:22:25.534564+00	2027-01-01 08:22:25.537417+00	2027-01-01 08:22:26.303303+00
\.
COPY public.outcomes (job, subject, outcome, total) FROM stdin;
delivery	hook	delivered	5
operation	start	succeeded	4
operation	run	succeeded	6
\.
COPY public.pipelines (id, name, revision, definition, labels, published_revision, resting_state, failed, deletion, connection, memo, status, scope, ledger, since, alarmed, runs_expired_ms, later_status) FROM stdin;
2	ice-visits	1	{"name":"ice-visits","source":{"url":"s3://lake/in/ice-visits/","connection":"lake","format":{"type":"csv"},"load_history":true},"target":{"connection":"ice","table":"core.ice_visits","columns":[{"name":"ID","type":"LONG"},{"name":"V","type":"VARCHAR"}]},"task":{"interval":"manual"},"operation":{"type":"append"}}	{}	1	running	f	\N	ice	{"since":1798791745072,"contract":{"/target/table":"\\"core\\".\\"ice_visits\\"","/source/format/type":"csv","/operation/type":"append","/operation/keys":[],"/operation/order_by":[],"/operation/cdc":null,"/operation/delete_missing":false,"/operation/snapshot":"run"},"columns":[{"name":"ID","type":"NUMBER(19,0)"},{"name":"V","type":"VARCHAR"}],"generation":1,"ledger":"2ab250d9-b43a-46d0-adce-deb54b37fb26","mask":[],"unused":[],"started_at":1798791745094,"status":{"metadata_location":"s3://lake/tables/core/ice_visits/metadata/00002-1afa56ee-e395-4130-9e85-9cfd6add748b.metadata.json"},"swept_at":1798791745376}	{"objects":{"target":"core.ice_visits"},"columns":[{"name":"ID","type":"NUMBER(19,0)"},{"name":"V","type":"VARCHAR"}]}	"core"."*"	2ab250d9-b43a-46d0-adce-deb54b37fb26	1798791745072	t	0	{"metadata_location":"s3://lake/tables/core/ice_visits/metadata/00002-1afa56ee-e395-4130-9e85-9cfd6add748b.metadata.json"}
1	visits	2	{"name":"visits","labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/","storage_integration":"LAKE_INT","format":{"type":"csv"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.VISITS","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"},{"name":"NOTE","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"append"},"notifications":[{"channel":"hook","events":["*"]}]}	{"team": "web"}	1	running	f	\N	sandbox	{"objects":{"target":"DEMO.CORE.VISITS","landing":"DEMO.CORE.VISITS_LANDING","file_format":"DEMO.CORE.VISITS_LANDING_FORMAT","stage":"DEMO.CORE.VISITS_LANDING_STAGE","stream":"DEMO.CORE.VISITS_LANDING_STREAM","pipe":"DEMO.CORE.VISITS_LANDING_PIPE","task":"DEMO.CORE.VISITS_LANDING_TASK"},"since":1798791744332,"started_at":1798791744332,"caught_up":true,"columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}],"ledger":"14eb9f553308d926","generation":1,"unused":[],"published":true,"imprint":{"of":["14eb9f553308d926",1],"file_format":{"TYPE":"CSV","COMPRESSION":"AUTO","TRIM_SPACE":false,"REPLACE_INVALID_CHARACTERS":false,"NULL_IF":[],"DATE_FORMAT":"AUTO","TIME_FORMAT":"AUTO","TIMESTAMP_FORMAT":"AUTO","BINARY_FORMAT":"HEX","FILE_EXTENSION":null,"MULTI_LINE":true,"SKIP_BYTE_ORDER_MARK":true,"RECORD_DELIMITER":"\\n","FIELD_DELIMITER":",","PARSE_HEADER":true,"SKIP_HEADER":0,"SKIP_BLANK_LINES":true,"ESCAPE":"NONE","ESCAPE_UNENCLOSED_FIELD":"NONE","FIELD_OPTIONALLY_ENCLOSED_BY":"\\"","ERROR_ON_COLUMN_COUNT_MISMATCH":false,"EMPTY_FIELD_AS_NULL":true,"ENCODING":"UTF8","created_on":"ece5086e1a2969ce","comment":"16a6edb2cc9e4daa"},"stage":{"created_on":"d7621c233d066cb3","comment":"cb59d835bf48af7d","url":"4fcb7b680e5bb0d0","storage_integration":"dfc86325ba2e123c"},"pipe":{"created_on":"449b2e6f5c30d344","comment":"a49e8822caf072dd","definition":"daef457d8790c7f6"},"landing":{"created_on":"c07ac323cf1a8920"},"files":{"created_on":"11d9a5a793c5712c"},"stream":{"created_on":"76cb2b2732fe733b","comment":"3dd6a5f6241a4770"},"task":{"created_on":"092fefa1cd4cf12f","comment":"1a987cca471df1a3","definition":"505cd9a9c45e3944","condition":"e3b0c44298fc1c14","schedule":"e3b0c44298fc1c14","warehouse":"c75185a322240e85"},"target":{"created_on":"4b358215249709ab"}}}	{"objects":{"target":"DEMO.CORE.VISITS","landing":"DEMO.CORE.VISITS_LANDING","file_format":"DEMO.CORE.VISITS_LANDING_FORMAT","stage":"DEMO.CORE.VISITS_LANDING_STAGE","stream":"DEMO.CORE.VISITS_LANDING_STREAM","pipe":"DEMO.CORE.VISITS_LANDING_PIPE","task":"DEMO.CORE.VISITS_LANDING_TASK"},"columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}],"notification_channel":"arn:aws:sqs:us-east-1:210987654321:sf-snowpipe-sandbox"}	DEMO.CORE.FIRN_RUNS	14eb9f553308d926	1798791744332	f	0	\N
3	orders	1	{"name":"orders","source":{"url":"s3://lake/in/orders/","connection":"lake","storage_integration":"LAKE_INT","format":{"type":"json"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"merge","keys":["ID"],"cdc":"debezium"}}	{}	1	running	f	\N	sandbox	{"objects":{"target":"DEMO.CORE.ORDERS","landing":"DEMO.CORE.ORDERS_LANDING","changes":"DEMO.CORE.ORDERS_LANDING_CHANGES","file_format":"DEMO.CORE.ORDERS_LANDING_FORMAT","stage":"DEMO.CORE.ORDERS_LANDING_STAGE","stream":"DEMO.CORE.ORDERS_LANDING_STREAM","pipe":"DEMO.CORE.ORDERS_LANDING_PIPE","task":"DEMO.CORE.ORDERS_LANDING_TASK"},"since":1798791745432,"started_at":1798791745432,"caught_up":true,"columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}],"ledger":"0720d6e5e218c8cd","generation":1,"unused":[],"published":true,"imprint":{"of":["0720d6e5e218c8cd",1],"file_format":{"TYPE":"JSON","COMPRESSION":"AUTO","TRIM_SPACE":false,"REPLACE_INVALID_CHARACTERS":false,"NULL_IF":[],"DATE_FORMAT":"AUTO","TIME_FORMAT":"AUTO","TIMESTAMP_FORMAT":"AUTO","BINARY_FORMAT":"HEX","FILE_EXTENSION":null,"MULTI_LINE":true,"SKIP_BYTE_ORDER_MARK":true,"ALLOW_DUPLICATE":false,"STRIP_OUTER_ARRAY":true,"STRIP_NULL_VALUES":false,"IGNORE_UTF8_ERRORS":false,"created_on":"1075afd6790e444f","comment":"43c746321fdf9dc7"},"stage":{"created_on":"3502fddc8a0e1740","comment":"9d731566cfb8d35a","url":"3247dac4ef073362","storage_integration":"dfc86325ba2e123c"},"pipe":{"created_on":"c9a9fd5138db757d","comment":"6f812387a27e2708","definition":"951a9cac0e1beb08"},"landing":{"created_on":"fd206a4727d6f7d0"},"files":{"created_on":"11d9a5a793c5712c"},"stream":{"created_on":"0cbaa0bc37a185ca","comment":"352f1ee773ad9e7d"},"task":{"created_on":"b29336d83adbfe7b","comment":"f0250b84e968bdf9","definition":"0be8f5d3f1c2da04","condition":"e3b0c44298fc1c14","schedule":"e3b0c44298fc1c14","warehouse":"c75185a322240e85"},"changes":{"created_on":"5b1b2d4a935e9c3d"},"target":{"created_on":"e69772bb1f7ce0a1"}}}	{"objects":{"target":"DEMO.CORE.ORDERS","landing":"DEMO.CORE.ORDERS_LANDING","changes":"DEMO.CORE.ORDERS_LANDING_CHANGES","file_format":"DEMO.CORE.ORDERS_LANDING_FORMAT","stage":"DEMO.CORE.ORDERS_LANDING_STAGE","stream":"DEMO.CORE.ORDERS_LANDING_STREAM","pipe":"DEMO.CORE.ORDERS_LANDING_PIPE","task":"DEMO.CORE.ORDERS_LANDING_TASK"},"columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}],"notification_channel":"arn:aws:sqs:us-east-1:210987654321:sf-snowpipe-sandbox"}	DEMO.CORE.FIRN_RUNS	0720d6e5e218c8cd	1798791745432	t	0	\N
4	ice-orders	1	{"name":"ice-orders","source":{"url":"s3://lake/in/ice-orders/","connection":"lake","format":{"type":"json"},"load_history":true},"target":{"connection":"ice","table":"core.ice_orders","columns":[{"name":"ID","type":"LONG"},{"name":"V","type":"VARCHAR"}]},"task":{"interval":"manual"},"operation":{"type":"merge","keys":["ID"],"cdc":"debezium"}}	{}	1	running	f	\N	ice	{"since":1798791746722,"contract":{"/target/table":"\\"core\\".\\"ice_orders\\"","/source/format/type":"json","/operation/type":"merge","/operation/keys":["ID"],"/operation/order_by":[],"/operation/cdc":{"format":"debezium","position":[],"partial":true},"/operation/delete_missing":false,"/operation/snapshot":"run"},"columns":[{"name":"ID","type":"NUMBER(19,0)"},{"name":"V","type":"VARCHAR"}],"generation":1,"ledger":"02609279-351c-4ab1-9024-8a426c60424a","mask":[],"unused":[],"started_at":1798791746746,"status":{"metadata_location":"s3://lake/tables/core/ice_orders/metadata/00003-e0f3ee33-8c26-43da-a241-486edac82f61.metadata.json"},"swept_at":1798791746915}	{"objects":{"target":"core.ice_orders"},"columns":[{"name":"ID","type":"NUMBER(19,0)"},{"name":"V","type":"VARCHAR"}]}	"core"."*"	02609279-351c-4ab1-9024-8a426c60424a	1798791746722	t	0	{"metadata_location":"s3://lake/tables/core/ice_orders/metadata/00003-e0f3ee33-8c26-43da-a241-486edac82f61.metadata.json"}
6	draft	1	{"name":"draft","source":{"url":"s3://lake/in/draft/","storage_integration":"LAKE_INT","format":{"type":"csv"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.DRAFT","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"append"},"notifications":[{"channel":"hook","events":["*"]}]}	{}	\N	draft	f	\N	\N	{}	{}	\N	\N	\N	f	0	\N
\.
COPY public.replays (actor, key, reply, expires_at) FROM stdin;
admin	kept	NSFMa9FUzjROrH+bIiRLO9Ya46fsjUZGVxWZKooJSfOUeayTdTNCgUSOsOhLzVomf5droKq38flJu7W8ZTNCaqETSThqwa/jB8uDa6rqvLr640WB9tlVObCBOZNCtoi5WBzn/o8W3FjGwVRIqqzgWSLEw78ac9PKupH9ZkxuSvFct5eluviG0tamtg+phqGGBVbGpJSNtLPcIBu+adaPENB+KhUB3dMiG4ncH88ZmwG3K+8HQGu5u5uk0ZcQruXmEjK9GyVvDoCsu/qipWiceiKR1kL601yv0+l40gdgYjufvm4Chevck7+inkcr+BVCMvl6D6HPjxBvv5KEoyFcYhb0WFbUeRJ+LZxqEu3sERrYm2BxmeLmBueO4FNbQlwhVUNGd1N9q3+v0q5j	infinity
\.
COPY public.resources (kind, name, version, document, secrets, created_at, updated_at) FROM stdin;
connection	sandbox	1	{"name":"sandbox","type":"snowflake","account":"SANDBOX-LOCAL","user":"ADMIN","warehouse":"LOAD_WH","url":"http://{{snowflake}}","max_concurrency":8,"history_interval":"1s"}	sytgil0VQmyhWK4P8RR7EsE5upmOReO1d/ROBbQyojtzKd8a9gdnHUwDhlygLjQJr4CLJjXkS5byuzsLMQPcZNxfNfSwebAXVKiSxn3yrQj23jYZAc6++Rbp3kW3AfDffOuZ95D+R1w=	2027-01-01 08:22:24.134791+00	2027-01-01 08:22:24.134791+00
connection	lake	2	{"name":"lake","type":"s3","region":"us-east-1","endpoint":"http://{{aws}}"}	3k/9a4Nsv+psrO4mGYWMitMEWxQyg/8YwWVfHsCVVUxo+elPXt2etcvpfL4UZ7PQFk3Wjb9BBbh42Pnn+pdSs7dxEgErQnPyfCeiJJwatsFbeO5BsAq6XulPyu1f6OVnHoBmryD+pEoTFV7lNni8ZOCAq7WRdNa3OQaHSQR1AjzE0Fk=	2027-01-01 08:22:24.21354+00	2027-01-01 08:22:24.21354+00
connection	ice	4	{"name":"ice","type":"iceberg","catalog":"local","warehouse":"s3://lake/tables","storage":"lake"}	vBFverWYp/4e8qA8TIQ5f6JYKjJNdd5sHuHDTUHt	2027-01-01 08:22:24.228937+00	2027-01-01 08:22:24.228937+00
channel	hook	5	{"name":"hook","type":"webhook","url":"http://{{webhook}}/hook"}	eUr0jOhPPnEuD5u/kjmiwlR5r7xF7a7yxH9+EqKiNlfYt6FujdPE099Lm5+A+53RdZT33wJlXNP6Y77oOhqYOgnZSA5YNznO8X4Efp+yj5bAcgP6m+NuuHXvEQ==	2027-01-01 08:22:24.240612+00	2027-01-01 08:22:24.240612+00
\.
COPY public.revisions (pipeline_id, revision, definition, actor, created_at) FROM stdin;
1	1	{"name":"visits","labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/","storage_integration":"LAKE_INT","format":{"type":"csv"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.VISITS","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"append"},"notifications":[{"channel":"hook","events":["*"]}]}	admin	2027-01-01 08:22:24.244466+00
2	1	{"name":"ice-visits","source":{"url":"s3://lake/in/ice-visits/","connection":"lake","format":{"type":"csv"},"load_history":true},"target":{"connection":"ice","table":"core.ice_visits","columns":[{"name":"ID","type":"LONG"},{"name":"V","type":"VARCHAR"}]},"task":{"interval":"manual"},"operation":{"type":"append"}}	admin	2027-01-01 08:22:24.257228+00
3	1	{"name":"orders","source":{"url":"s3://lake/in/orders/","connection":"lake","storage_integration":"LAKE_INT","format":{"type":"json"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"merge","keys":["ID"],"cdc":"debezium"}}	admin	2027-01-01 08:22:24.268495+00
4	1	{"name":"ice-orders","source":{"url":"s3://lake/in/ice-orders/","connection":"lake","format":{"type":"json"},"load_history":true},"target":{"connection":"ice","table":"core.ice_orders","columns":[{"name":"ID","type":"LONG"},{"name":"V","type":"VARCHAR"}]},"task":{"interval":"manual"},"operation":{"type":"merge","keys":["ID"],"cdc":"debezium"}}	admin	2027-01-01 08:22:24.274326+00
1	2	{"name":"visits","labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/","storage_integration":"LAKE_INT","format":{"type":"csv"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.VISITS","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"},{"name":"NOTE","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"append"},"notifications":[{"channel":"hook","events":["*"]}]}	admin	2027-01-01 08:22:27.595235+00
6	1	{"name":"draft","source":{"url":"s3://lake/in/draft/","storage_integration":"LAKE_INT","format":{"type":"csv"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.DRAFT","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"append"},"notifications":[{"channel":"hook","events":["*"]}]}	admin	2027-01-01 08:22:27.626513+00
\.
COPY public.run_totals (pipeline_id, name, total) FROM stdin;
1	succeeded	1
1	read	3
1	inserted	2
1	rejected	1
2	succeeded	1
2	read	3
2	inserted	2
2	rejected	1
3	inserted	8
3	succeeded	2
3	read	11
3	updated	1
3	deleted	1
3	rejected	1
4	inserted	8
4	succeeded	2
4	read	11
4	updated	1
4	deleted	1
4	rejected	1
\.
COPY public.runs (id, seq, pipeline_id, started_ms, document, created_at) FROM stdin;
86cc6c9a-7e89-4571-a9f2-7c24ac5dc2be	1	1	1798791744645	{"id":"86cc6c9a-7e89-4571-a9f2-7c24ac5dc2be","state":"succeeded","started_at":"2027-01-01T08:22:24.645Z","finished_at":"2027-01-01T08:22:24.938Z","rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	2027-01-01 08:22:25.036518+00
b7908ed9-a682-4cba-88f6-3c1f925aa321	2	2	1798791745142	{"id":"b7908ed9-a682-4cba-88f6-3c1f925aa321","state":"succeeded","started_at":"2027-01-01T08:22:25.142Z","finished_at":"2027-01-01T08:22:25.357Z","rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	2027-01-01 08:22:25.391169+00
6e50ff29-8b16-4b41-9799-e7c8ccc839e9	4	3	1798791745595	{"id":"6e50ff29-8b16-4b41-9799-e7c8ccc839e9","state":"succeeded","started_at":"2027-01-01T08:22:25.595Z","finished_at":"2027-01-01T08:22:26.099Z","rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1}	2027-01-01 08:22:26.303303+00
65a08e95-5827-466f-b7b5-43848d3aea2b	5	3	1798791746359	{"id":"65a08e95-5827-466f-b7b5-43848d3aea2b","state":"succeeded","started_at":"2027-01-01T08:22:26.359Z","finished_at":"2027-01-01T08:22:26.620Z","rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	2027-01-01 08:22:26.704009+00
40abb608-e21e-45d8-b763-1677fe33f975	9	4	1798791746763	{"id":"40abb608-e21e-45d8-b763-1677fe33f975","state":"succeeded","started_at":"2027-01-01T08:22:26.763Z","finished_at":"2027-01-01T08:22:26.896Z","rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1}	2027-01-01 08:22:26.929346+00
cf8a1f48-d5a3-4395-9976-1ebeca2a6d88	11	4	1798791746943	{"id":"cf8a1f48-d5a3-4395-9976-1ebeca2a6d88","state":"succeeded","started_at":"2027-01-01T08:22:26.943Z","finished_at":"2027-01-01T08:22:27.086Z","rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	2027-01-01 08:22:27.120947+00
\.
COPY public.standings (pipeline_id, health, conditions, good_until) FROM stdin;
1	healthy	[{"type":"Pipe","status":"True","reason":"Running","message":"The pipe DEMO.CORE.VISITS_LANDING_PIPE is running.","checked_at":"2027-01-01T08:22:24.585Z","changed_at":"2027-01-01T08:22:24.585Z"},{"type":"Stream","status":"True","reason":"Readable","message":"The stream DEMO.CORE.VISITS_LANDING_STREAM can be read.","checked_at":"2027-01-01T08:22:24.585Z","changed_at":"2027-01-01T08:22:24.585Z"},{"type":"Task","status":"True","reason":"Manual","message":"The task DEMO.CORE.VISITS_LANDING_TASK runs on request.","checked_at":"2027-01-01T08:22:24.585Z","changed_at":"2027-01-01T08:22:24.585Z"},{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T08:22:27.196Z","changed_at":"2027-01-01T08:22:24.746Z"},{"type":"Objects","status":"True","reason":"AsPublished","message":"The objects are as they were published.","checked_at":"2027-01-01T08:22:24.585Z","changed_at":"2027-01-01T08:22:24.585Z"},{"type":"Schema","status":"True","reason":"NotWatched","message":"Without source.connection firn cannot read the files' fields.","checked_at":"2027-01-01T08:22:27.196Z","changed_at":"2027-01-01T08:22:24.746Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T08:22:27.196Z","changed_at":"2027-01-01T08:22:24.746Z"}]	infinity
2	degraded	[{"type":"Task","status":"True","reason":"Scheduled","message":"firn keeps the schedule, and no run is failing.","checked_at":"2027-01-01T08:22:25.135Z","changed_at":"2027-01-01T08:22:25.135Z"},{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T08:22:27.241Z","changed_at":"2027-01-01T08:22:25.127Z"},{"type":"Objects","status":"True","reason":"AsPublished","message":"The table is as it was published.","checked_at":"2027-01-01T08:22:25.135Z","changed_at":"2027-01-01T08:22:25.135Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"a.csv\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","checked_at":"2027-01-01T08:22:27.241Z","changed_at":"2027-01-01T08:22:27.241Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T08:22:27.241Z","changed_at":"2027-01-01T08:22:25.127Z"}]	infinity
4	degraded	[{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T08:22:27.480Z","changed_at":"2027-01-01T08:22:27.480Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","checked_at":"2027-01-01T08:22:27.480Z","changed_at":"2027-01-01T08:22:27.480Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T08:22:27.480Z","changed_at":"2027-01-01T08:22:27.480Z"}]	infinity
3	degraded	[{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T08:22:27.437Z","changed_at":"2027-01-01T08:22:25.873Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(38,0).","checked_at":"2027-01-01T08:22:27.437Z","changed_at":"2027-01-01T08:22:27.437Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T08:22:27.437Z","changed_at":"2027-01-01T08:22:25.873Z"}]	infinity
\.
COPY public.surveys (pipeline_id, basis, turn, operation, due_at, checked_at, arrived_at, notes) FROM stdin;
1	14eb9f553308d926 1 s3://lake/in/visits/	3	\N	2027-01-01 08:23:27.206575+00	2027-01-01 08:22:27.196575+00	2027-01-01 08:22:24.517803+00	{"landings":"3 1798791744000 0","runs":"5 3","traced_at":1798791747196,"unheard":0,"catching_up":false}
2	2ab250d9-b43a-46d0-adce-deb54b37fb26 1 s3://lake/in/ice-visits/ {"type":"csv"}	2	\N	2027-01-01 08:23:27.25101+00	2027-01-01 08:22:27.24101+00	2027-01-01 08:22:26+00	{"shapes":{"revision":1,"files":[{"version":"1798791745000 91a81991214612a645357a23f133eed3 a.csv","path":"a.csv","fields":[["ID","ID","VARCHAR",null],["V","V","VARCHAR",null]],"state":"applied_with_rejects"}]},"catching_up":false,"landings":"s3://lake/tables/core/ice_visits/data/_firn/2ab250d9-b43a-46d0-adce-deb54b37fb26/state-067c5452-fd17-4e9d-921f-a368cadc0d04","runs":"s3://lake/tables/core/ice_visits/data/_firn/2ab250d9-b43a-46d0-adce-deb54b37fb26/state-067c5452-fd17-4e9d-921f-a368cadc0d04","traced_at":1798791747234}
3	0720d6e5e218c8cd 1 s3://lake/in/orders/	3	\N	2027-01-01 08:23:27.457037+00	2027-01-01 08:22:27.437037+00	2027-01-01 08:22:27+00	{"landings":"11 1798791746000 0","runs":"5 3","traced_at":1798791747429,"unheard":0,"shapes":{"revision":1,"files":[{"version":"1798791746000 2d47757c13e82a97d72b579c75a86d51 b.json","path":"b.json","fields":[["ID","ID","VARCHAR",null],["V","V","VARCHAR",null]],"state":"applied_with_rejects"},{"version":"1798791745000 6aa1041a424343faec32e333fa6b26c8 a.json","path":"a.json","fields":[["ID","ID","NUMBER(38,0)",null],["V","V","VARCHAR",null]],"state":"applied"}],"usual":[["ID","ID","NUMBER(38,0)",null],["V","V","VARCHAR",null]]},"catching_up":false}
4	02609279-351c-4ab1-9024-8a426c60424a 1 s3://lake/in/ice-orders/ {"type":"json"}	1	\N	2027-01-01 08:23:27.500216+00	2027-01-01 08:22:27.480216+00	2027-01-01 08:22:27.455161+00	{"landings":"s3://lake/tables/core/ice_orders/data/_firn/02609279-351c-4ab1-9024-8a426c60424a/state-602fa119-a2a3-4b8d-8bbb-b6a34da76ae8","runs":"s3://lake/tables/core/ice_orders/data/_firn/02609279-351c-4ab1-9024-8a426c60424a/state-602fa119-a2a3-4b8d-8bbb-b6a34da76ae8","traced_at":1798791747473,"shapes":{"revision":1,"files":[{"version":"1798791746000 2d47757c13e82a97d72b579c75a86d51 b.json","path":"b.json","fields":[["ID","ID","VARCHAR",null],["V","V","VARCHAR",null]],"state":"applied_with_rejects"},{"version":"1798791746000 6aa1041a424343faec32e333fa6b26c8 a.json","path":"a.json","state":"applied"}]},"catching_up":false}
\.
COPY public.table_pointers (warehouse, name, metadata_url) FROM stdin;
s3://lake/tables/	"core"."ice_visits"	s3://lake/tables/core/ice_visits/metadata/00002-1afa56ee-e395-4130-9e85-9cfd6add748b.metadata.json
s3://lake/tables/	"core"."ice_orders"	s3://lake/tables/core/ice_orders/metadata/00003-e0f3ee33-8c26-43da-a241-486edac82f61.metadata.json
\.
COPY public.timers (pipeline_id, id, ticked_at) FROM stdin;
2	362703ae-52cc-4798-a9c0-8595e78d6161	2027-01-01 08:22:25.094091+00
4	296c9283-8d8a-449e-865b-ea478bb3317f	2027-01-01 08:22:26.746619+00
\.
COPY public.tokens (name, role, sha256, created_at) FROM stdin;
admin	admin	feb38008a7b8a9148640d75a9c25f671f07f94ffbb90b5098c5ebbdbc7bebd71	2027-01-01 08:22:24.087212+00
reader	viewer	14b6cf0ce3f704ffe83e3f481dc32f97cbab715b7fe74166145fe84f7536ca17	2027-01-01 08:22:27.632295+00
\.
COPY public.watches (id, connection, scope, cursor, surveyor) FROM stdin;
52376d71-e482-4618-a700-da80c6bd3ec9	ice	"core"."*"	{"watch.checked_at":1798791745112}	7df78589-0ad7-48f3-87e6-5844655bc8e0
e731f238-6064-4b34-9399-a98ef1b786f8	sandbox	DEMO.CORE.FIRN_RUNS	{"watch.checked_at":1798791744505,"round":1,"from":1798791146620,"rows":3,"read_at":1798791746768}	cef40793-76ec-40fc-b0d9-7d8bd805e4f5
\.
SELECT pg_catalog.setval('public.audit_seq_seq', 25, true);
SELECT pg_catalog.setval('public.deliveries_seq_seq', 7, true);
SELECT pg_catalog.setval('public.events_seq_seq', 60, true);
SELECT pg_catalog.setval('public.job_claims', 36, true);
SELECT pg_catalog.setval('public.jobs_id_seq', 25, true);
SELECT pg_catalog.setval('public.operations_seq_seq', 12, true);
SELECT pg_catalog.setval('public.pipelines_id_seq', 6, true);
SELECT pg_catalog.setval('public.presences', 2, true);
SELECT pg_catalog.setval('public.resource_versions', 5, true);
SELECT pg_catalog.setval('public.runs_seq_seq', 11, true);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (pipeline_id, revision, kind, name);
ALTER TABLE ONLY public.conditions
    ADD CONSTRAINT conditions_pkey PRIMARY KEY (pipeline_id, type);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_seq_key UNIQUE (seq);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_seq_key UNIQUE (seq);
ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (pipeline_id, path);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_subject_key UNIQUE (subject);
ALTER TABLE ONLY public.master_key
    ADD CONSTRAINT master_key_pkey PRIMARY KEY (single);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.operations
    ADD CONSTRAINT operations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.operations
    ADD CONSTRAINT operations_seq_key UNIQUE (seq);
ALTER TABLE ONLY public.outcomes
    ADD CONSTRAINT outcomes_pkey PRIMARY KEY (job, subject, outcome);
ALTER TABLE ONLY public.pipelines
    ADD CONSTRAINT pipelines_name_key UNIQUE (name);
ALTER TABLE ONLY public.pipelines
    ADD CONSTRAINT pipelines_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (actor, key);
ALTER TABLE ONLY public.resources
    ADD CONSTRAINT resources_pkey PRIMARY KEY (kind, name);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (pipeline_id, revision);
ALTER TABLE ONLY public.run_totals
    ADD CONSTRAINT run_totals_pkey PRIMARY KEY (pipeline_id, name);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_seq_key UNIQUE (seq);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (pipeline_id);
ALTER TABLE ONLY public.surveys
    ADD CONSTRAINT surveys_pkey PRIMARY KEY (pipeline_id);
ALTER TABLE ONLY public.table_pointers
    ADD CONSTRAINT table_pointers_pkey PRIMARY KEY (warehouse, name);
ALTER TABLE ONLY public.timers
    ADD CONSTRAINT timers_id_key UNIQUE (id);
ALTER TABLE ONLY public.timers
    ADD CONSTRAINT timers_pkey PRIMARY KEY (pipeline_id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_sha256_key UNIQUE (sha256);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_connection_scope_key UNIQUE (connection, scope);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_surveyor_key UNIQUE (surveyor);
CREATE INDEX audit_created_at_idx ON public.audit USING btree (created_at);
CREATE INDEX audit_subject_seq_idx ON public.audit USING btree (subject, seq);
CREATE INDEX claims_connection_kind_name_idx ON public.claims USING btree (connection, kind, name);
CREATE INDEX deliveries_event_idx ON public.deliveries USING btree (event);
CREATE INDEX deliveries_finished_at_idx ON public.deliveries USING btree (finished_at);
CREATE INDEX deliveries_pipeline_seq_idx ON public.deliveries USING btree (pipeline, seq);
CREATE INDEX deliveries_state_seq_idx ON public.deliveries USING btree (state, seq) WHERE (state <> 'delivered'::text);
CREATE INDEX events_created_at_idx ON public.events USING btree (created_at);
CREATE INDEX events_pipeline_seq_idx ON public.events USING btree (pipeline, seq);
CREATE INDEX files_pipeline_id_checksum_modified_ms_path_idx ON public.files USING btree (pipeline_id, checksum, modified_ms, path);
CREATE INDEX files_pipeline_id_first_seen_at_idx ON public.files USING btree (pipeline_id, first_seen_at) WHERE (state = ANY (ARRAY['waiting'::text, 'landed'::text, 'missed'::text]));
CREATE INDEX jobs_kind_due_at_idx ON public.jobs USING btree (kind, due_at);
CREATE INDEX jobs_kind_lane_id_idx ON public.jobs USING btree (kind, lane, id);
CREATE INDEX operations_finished_at_idx ON public.operations USING btree (finished_at);
CREATE INDEX operations_pipeline_id_idx ON public.operations USING btree (pipeline_id) WHERE (finished_at IS NULL);
CREATE INDEX operations_pipeline_id_seq_idx ON public.operations USING btree (pipeline_id, seq) WHERE (kind = ANY (ARRAY['publish'::text, 'start'::text, 'stop'::text, 'repair'::text, 'rebuild'::text, 'delete'::text]));
CREATE INDEX operations_pipeline_seq_idx ON public.operations USING btree (pipeline, seq);
CREATE INDEX operations_state_seq_idx ON public.operations USING btree (state, seq) WHERE (state <> 'succeeded'::text);
CREATE INDEX pipelines_connection_scope_idx ON public.pipelines USING btree (connection, scope);
CREATE INDEX pipelines_labels_idx ON public.pipelines USING gin (labels jsonb_path_ops);
CREATE INDEX replays_expires_at_idx ON public.replays USING btree (expires_at);
CREATE INDEX runs_created_at_idx ON public.runs USING btree (created_at);
CREATE INDEX runs_pipeline_id_started_ms_seq_idx ON public.runs USING btree (pipeline_id, started_ms, seq);
CREATE TRIGGER inserted AFTER INSERT ON public.conditions REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION public.restate();
CREATE CONSTRAINT TRIGGER numbered_at_commit AFTER INSERT ON public.events DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.number_event();
CREATE TRIGGER updated AFTER UPDATE ON public.conditions REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION public.restate();
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.conditions
    ADD CONSTRAINT conditions_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_event_fkey FOREIGN KEY (event) REFERENCES public.events(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.surveys(pipeline_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_totals
    ADD CONSTRAINT run_totals_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.surveys
    ADD CONSTRAINT surveys_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.timers
    ADD CONSTRAINT timers_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON DELETE CASCADE;
