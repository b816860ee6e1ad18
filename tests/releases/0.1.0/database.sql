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
CREATE FUNCTION public.epoch_of(pipeline bigint) RETURNS bigint
    LANGUAGE sql STABLE
    AS $_$
    SELECT CASE WHEN count(*) = count(finished_at) THEN coalesce(max(seq), 0) + 1 END
    FROM operations
    WHERE pipeline_id = $1 AND kind IN ('publish', 'start', 'stop', 'repair', 'rebuild', 'delete')
$_$;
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
CREATE FUNCTION public.rfc3339(timestamp with time zone) RETURNS text
    LANGUAGE sql STABLE
    AS $_$
    SELECT to_char($1 AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')
$_$;
CREATE FUNCTION public.standing_of(pipeline bigint) RETURNS TABLE(health text, conditions text)
    LANGUAGE sql STABLE
    AS $$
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
1	2027-01-01 06:52:37.268062+00	admin	connections/sandbox	{"role":"admin","address":"127.0.0.1","request_id":"08b86d9a-2f7d-4c26-a9c4-d4186c0f0ce0","method":"POST","path":"/v1/connections"}
2	2027-01-01 06:52:37.348461+00	admin	connections/lake	{"role":"admin","address":"127.0.0.1","request_id":"ca740787-b51b-4c26-ac56-56952e369cc9","method":"POST","path":"/v1/connections"}
3	2027-01-01 06:52:37.358216+00	admin	connections/local	{"role":"admin","address":"127.0.0.1","request_id":"ea5a6980-e174-4c35-80b3-9fb05aeff64f","method":"POST","path":"/v1/connections"}
4	2027-01-01 06:52:37.364994+00	admin	connections/ice	{"role":"admin","address":"127.0.0.1","request_id":"38ef4511-cf24-4048-ad9f-60498d64e5be","method":"POST","path":"/v1/connections"}
5	2027-01-01 06:52:37.369936+00	admin	connections/local	{"role":"admin","address":"127.0.0.1","request_id":"ec432d60-d69f-4fc1-b600-4bcb8ba95dc8","method":"DELETE","path":"/v1/connections/local"}
6	2027-01-01 06:52:37.375052+00	admin	channels/hook	{"role":"admin","address":"127.0.0.1","request_id":"ce6129c0-ceec-4372-9f19-30e3fead98e7","method":"POST","path":"/v1/channels"}
7	2027-01-01 06:52:37.382449+00	admin	pipelines/visits	{"role":"admin","address":"127.0.0.1","request_id":"f7d26ed8-d34b-4ea8-a4a9-62babf445701","method":"POST","path":"/v1/pipelines","revision":1}
8	2027-01-01 06:52:37.395109+00	admin	pipelines/ice-visits	{"role":"admin","address":"127.0.0.1","request_id":"2e941546-0efe-43aa-a53d-a1682853f38a","method":"POST","path":"/v1/pipelines","revision":1}
9	2027-01-01 06:52:37.415105+00	admin	pipelines/orders	{"role":"admin","address":"127.0.0.1","request_id":"0a20e362-30c9-4e29-95f3-aec771d92684","method":"POST","path":"/v1/pipelines","revision":1}
10	2027-01-01 06:52:37.426404+00	admin	pipelines/ice-orders	{"role":"admin","address":"127.0.0.1","request_id":"f8197a06-9460-49c0-a198-c5d218d7fc02","method":"POST","path":"/v1/pipelines","revision":1}
11	2027-01-01 06:52:37.437136+00	admin	pipelines/visits	{"role":"admin","address":"127.0.0.1","request_id":"b0c7528a-0d69-471e-bb20-8e7a4b89b3c5","method":"POST","path":"/v1/pipelines/visits/start","operation":"854c8f45-fd2d-4624-9b4f-82e24d140773"}
12	2027-01-01 06:52:37.831175+00	admin	pipelines/visits	{"role":"admin","address":"127.0.0.1","request_id":"6164da11-2d1c-4d82-8392-f26375ff6cc9","method":"POST","path":"/v1/pipelines/visits/run","operation":"9c39a16b-236b-4538-b1ad-85b4b389543b"}
13	2027-01-01 06:52:38.556315+00	admin	pipelines/ice-visits	{"role":"admin","address":"127.0.0.1","request_id":"21144fc0-13bf-4140-b550-bafdd7fdbd63","method":"POST","path":"/v1/pipelines/ice-visits/start","operation":"112cae2b-eeb3-4a88-ae00-2684686a0b91"}
14	2027-01-01 06:52:38.689694+00	admin	pipelines/ice-visits	{"role":"admin","address":"127.0.0.1","request_id":"2d65ad07-de11-4123-9d89-76953ead5c44","method":"POST","path":"/v1/pipelines/ice-visits/run","operation":"a2616903-a7ab-44cf-b896-0591a6597369"}
15	2027-01-01 06:52:38.949443+00	admin	pipelines/orders	{"role":"admin","address":"127.0.0.1","request_id":"0b47659d-d271-42cd-9d56-62459366dba4","method":"POST","path":"/v1/pipelines/orders/start","operation":"33c48ab8-7a69-4a01-ac52-13719aa25775"}
16	2027-01-01 06:52:39.231824+00	admin	pipelines/orders	{"role":"admin","address":"127.0.0.1","request_id":"6746ab11-4193-4b1b-a496-cd1ce21cc327","method":"POST","path":"/v1/pipelines/orders/run","operation":"d488f791-dd8f-40d0-8fa2-a95f612c773d"}
17	2027-01-01 06:52:39.902893+00	admin	pipelines/orders	{"role":"admin","address":"127.0.0.1","request_id":"4afa2823-891d-4680-a259-0aa662c2ab1a","method":"POST","path":"/v1/pipelines/orders/run","operation":"91292a32-647d-4fa8-b694-cba9b14969e3"}
18	2027-01-01 06:52:40.556448+00	admin	pipelines/ice-orders	{"role":"admin","address":"127.0.0.1","request_id":"955f09fe-0d29-42bb-b61f-27400f4df501","method":"POST","path":"/v1/pipelines/ice-orders/start","operation":"d9027493-72e6-44f5-b857-cb0f4c1b41e1"}
19	2027-01-01 06:52:40.610642+00	admin	pipelines/ice-orders	{"role":"admin","address":"127.0.0.1","request_id":"3b83fcd8-8970-473f-9438-4d91bcd4a722","method":"POST","path":"/v1/pipelines/ice-orders/run","operation":"d6e5ca8c-0409-46a0-8fda-54a11427b9cc"}
20	2027-01-01 06:52:40.872675+00	admin	pipelines/ice-orders	{"role":"admin","address":"127.0.0.1","request_id":"bb858bb4-ffbe-4985-b5b2-33e2143fbc4c","method":"POST","path":"/v1/pipelines/ice-orders/run","operation":"32f80149-afe2-4ecf-afc4-aa3b3afb5d05"}
21	2027-01-01 06:52:42.112064+00	admin	pipelines/visits	{"role":"admin","address":"127.0.0.1","request_id":"36e7a886-391c-46ba-a370-1b4e94c7c197","method":"PATCH","path":"/v1/pipelines/visits","changed":["target.columns"],"revision":2}
22	2027-01-01 06:52:42.134704+00	admin	pipelines/visits	{"role":"admin","address":"127.0.0.1","request_id":"ef547d14-1cef-4572-874f-d30987efd24b","method":"POST","path":"/v1/pipelines/visits/publish","operation":"1a4f8609-df0e-465d-bb73-47fe702825b8"}
23	2027-01-01 06:52:42.152068+00	admin	pipelines/ice-visits	{"role":"admin","address":"127.0.0.1","request_id":"c7920e03-eacf-492d-a95f-0fb40fe66df1","method":"POST","path":"/v1/pipelines/ice-visits/run","operation":"9dee3275-39ee-4022-9700-bd679ad33223"}
24	2027-01-01 06:52:42.155659+00	admin	pipelines/draft	{"role":"admin","address":"127.0.0.1","request_id":"854020d5-9d99-4a70-be05-0566e2058969","method":"POST","path":"/v1/pipelines","revision":1}
25	2027-01-01 06:52:42.164558+00	admin	tokens/reader	{"role":"admin","address":"127.0.0.1","request_id":"202bf403-cd06-41f0-ac37-ce86c50759c2","method":"POST","path":"/v1/tokens"}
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
1	Objects	True	AsPublished	The objects are as they were published.	{}	2027-01-01 06:52:37.903667+00	2027-01-01 06:52:37.903667+00	infinity
1	Stream	True	Readable	The stream DEMO.CORE.VISITS_LANDING_STREAM can be read.	{}	2027-01-01 06:52:37.903667+00	2027-01-01 06:52:37.903667+00	infinity
1	Pipe	True	Running	The pipe DEMO.CORE.VISITS_LANDING_PIPE is running.	{}	2027-01-01 06:52:37.903667+00	2027-01-01 06:52:37.903667+00	infinity
1	Task	True	Manual	The task DEMO.CORE.VISITS_LANDING_TASK runs on request.	{}	2027-01-01 06:52:37.903667+00	2027-01-01 06:52:37.903667+00	infinity
2	Task	True	Scheduled	firn keeps the schedule, and no run is failing.	{}	2027-01-01 06:52:38.742925+00	2027-01-01 06:52:38.742925+00	infinity
2	Objects	True	AsPublished	The table is as it was published.	{}	2027-01-01 06:52:38.742925+00	2027-01-01 06:52:38.742925+00	infinity
1	Schema	True	NotWatched	Without source.connection firn cannot read the files' fields.	{}	2027-01-01 06:52:41.500849+00	2027-01-01 06:52:37.774927+00	infinity
1	Fresh	True	NotExpected	No file is expected by any time.	{}	2027-01-01 06:52:41.500849+00	2027-01-01 06:52:37.774927+00	infinity
1	Files	True	AccountedFor	No file has failed or been missed.	{}	2027-01-01 06:52:41.500849+00	2027-01-01 06:52:37.774927+00	infinity
2	Fresh	True	NotExpected	No file is expected by any time.	{}	2027-01-01 06:52:41.564186+00	2027-01-01 06:52:38.778443+00	infinity
2	Files	True	AccountedFor	No file has failed or been missed.	{}	2027-01-01 06:52:41.564186+00	2027-01-01 06:52:38.778443+00	infinity
2	Schema	False	RetypedField	In "a.csv", the field "ID" is VARCHAR, where its column is NUMBER(19,0).	{"568cb14ffe76a35f": true}	2027-01-01 06:52:41.564186+00	2027-01-01 06:52:41.564186+00	infinity
3	Schema	False	RetypedField	In "b.json", the field "ID" is VARCHAR, where its column is NUMBER(38,0).	{"568cb14ffe76a35f": true}	2027-01-01 06:52:41.830376+00	2027-01-01 06:52:41.830376+00	infinity
3	Fresh	True	NotExpected	No file is expected by any time.	{}	2027-01-01 06:52:41.830376+00	2027-01-01 06:52:40.484254+00	infinity
3	Files	True	AccountedFor	No file has failed or been missed.	{}	2027-01-01 06:52:41.830376+00	2027-01-01 06:52:40.484254+00	infinity
4	Schema	False	RetypedField	In "b.json", the field "ID" is VARCHAR, where its column is NUMBER(19,0).	{"568cb14ffe76a35f": true}	2027-01-01 06:52:41.909125+00	2027-01-01 06:52:41.909125+00	infinity
4	Files	True	AccountedFor	No file has failed or been missed.	{}	2027-01-01 06:52:41.909125+00	2027-01-01 06:52:41.909125+00	infinity
4	Fresh	True	NotExpected	No file is expected by any time.	{}	2027-01-01 06:52:41.909125+00	2027-01-01 06:52:41.909125+00	infinity
\.
COPY public.deliveries (id, seq, event, type, pipeline, channel, message_id, body, state, attempts, error, created_at, finished_at) FROM stdin;
b8cddbc8-7339-42e3-ba0e-5548c84d8344	1	78222066-139d-4489-a0e3-0dc12993ba9e	firn.pipeline.created	visits	hook	78222066-139d-4489-a0e3-0dc12993ba9e	{"specversion":"1.0","id":"78222066-139d-4489-a0e3-0dc12993ba9e","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.created","time":"2027-01-01T06:52:37.384Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	delivered	1	\N	2027-01-01 06:52:37.382449+00	2027-01-01 06:52:37.396705+00
47490002-ef69-4c18-9405-0ad7ad410132	2	5783c0e2-e418-45f9-99f9-6cdf0f4cc0e6	firn.pipeline.published	visits	hook	5783c0e2-e418-45f9-99f9-6cdf0f4cc0e6	{"specversion":"1.0","id":"5783c0e2-e418-45f9-99f9-6cdf0f4cc0e6","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.published","time":"2027-01-01T06:52:37.722Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	delivered	1	\N	2027-01-01 06:52:37.715962+00	2027-01-01 06:52:37.734148+00
9a1e3ac9-884d-418b-bc2d-a60505e4947e	3	66006043-86e7-4a74-ac3c-b3c6f7b981a6	firn.pipeline.started	visits	hook	66006043-86e7-4a74-ac3c-b3c6f7b981a6	{"specversion":"1.0","id":"66006043-86e7-4a74-ac3c-b3c6f7b981a6","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.started","time":"2027-01-01T06:52:37.724Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	delivered	1	\N	2027-01-01 06:52:37.715962+00	2027-01-01 06:52:37.769981+00
f19a841b-0c75-4761-b92c-44e5623d4862	4	83d5ea1c-848b-4b9d-9e97-86589de1c5be	firn.run.succeeded	visits	hook	83d5ea1c-848b-4b9d-9e97-86589de1c5be	{"specversion":"1.0","id":"83d5ea1c-848b-4b9d-9e97-86589de1c5be","source":"/v1/pipelines/visits","subject":"visits","type":"firn.run.succeeded","time":"2027-01-01T06:52:38.531Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"run":{"id":"ca296e50-b2a3-4c00-aacd-5a044e8f2236","state":"succeeded","started_at":"2027-01-01T06:52:37.960Z","finished_at":"2027-01-01T06:52:38.375Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	delivered	1	\N	2027-01-01 06:52:38.52476+00	2027-01-01 06:52:38.555709+00
2255c113-fa73-46d0-a76c-40156ae97a89	5	b6ac43d6-69ee-4c2d-9a7d-3e82e758c5a2	firn.rows.rejected	visits	hook	b6ac43d6-69ee-4c2d-9a7d-3e82e758c5a2	{"specversion":"1.0","id":"b6ac43d6-69ee-4c2d-9a7d-3e82e758c5a2","source":"/v1/pipelines/visits","subject":"visits","type":"firn.rows.rejected","time":"2027-01-01T06:52:38.536Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"run":{"id":"ca296e50-b2a3-4c00-aacd-5a044e8f2236","state":"succeeded","started_at":"2027-01-01T06:52:37.960Z","finished_at":"2027-01-01T06:52:38.375Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	delivered	1	\N	2027-01-01 06:52:38.52476+00	2027-01-01 06:52:38.564916+00
3f02448d-3df7-4b96-bed8-7a58f60fedeb	6	bf8bfe8d-a662-4005-8167-9d08918a0046	firn.pipeline.updated	visits	hook	bf8bfe8d-a662-4005-8167-9d08918a0046	{"specversion":"1.0","id":"bf8bfe8d-a662-4005-8167-9d08918a0046","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.updated","time":"2027-01-01T06:52:42.116Z","datacontenttype":"application/json","data":{"state":"running","revision":2,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	pending	0	\N	2027-01-01 06:52:42.112064+00	\N
a3c9869a-7249-46bb-926f-98b3fbf7e25e	7	f97ef43e-bcfb-45c7-b83a-cc2586e639e1	firn.pipeline.created	draft	hook	f97ef43e-bcfb-45c7-b83a-cc2586e639e1	{"specversion":"1.0","id":"f97ef43e-bcfb-45c7-b83a-cc2586e639e1","source":"/v1/pipelines/draft","subject":"draft","type":"firn.pipeline.created","time":"2027-01-01T06:52:42.157Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"source":{"url":"s3://lake/in/draft/"},"target":{"connection":"sandbox","table":"DEMO.CORE.DRAFT"},"actor":"admin"}}	pending	0	\N	2027-01-01 06:52:42.155659+00	\N
\.
COPY public.events (id, seq, type, pipeline, document, created_at) FROM stdin;
78222066-139d-4489-a0e3-0dc12993ba9e	2	firn.pipeline.created	visits	{"specversion":"1.0","id":"78222066-139d-4489-a0e3-0dc12993ba9e","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.created","time":"2027-01-01T06:52:37.384Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	2027-01-01 06:52:37.382449+00
8e77b9d7-42cb-4fc7-bfca-38a56677e5f0	4	firn.pipeline.created	ice-visits	{"specversion":"1.0","id":"8e77b9d7-42cb-4fc7-bfca-38a56677e5f0","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.pipeline.created","time":"2027-01-01T06:52:37.399Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"actor":"admin"}}	2027-01-01 06:52:37.395109+00
46540358-ab35-471e-96e9-c9e0f3bacad0	6	firn.pipeline.created	orders	{"specversion":"1.0","id":"46540358-ab35-471e-96e9-c9e0f3bacad0","source":"/v1/pipelines/orders","subject":"orders","type":"firn.pipeline.created","time":"2027-01-01T06:52:37.418Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"actor":"admin"}}	2027-01-01 06:52:37.415105+00
8412b3a6-27a3-4883-a025-41205b7e6098	8	firn.pipeline.created	ice-orders	{"specversion":"1.0","id":"8412b3a6-27a3-4883-a025-41205b7e6098","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.pipeline.created","time":"2027-01-01T06:52:37.428Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"actor":"admin"}}	2027-01-01 06:52:37.426404+00
5783c0e2-e418-45f9-99f9-6cdf0f4cc0e6	11	firn.pipeline.published	visits	{"specversion":"1.0","id":"5783c0e2-e418-45f9-99f9-6cdf0f4cc0e6","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.published","time":"2027-01-01T06:52:37.722Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	2027-01-01 06:52:37.715962+00
66006043-86e7-4a74-ac3c-b3c6f7b981a6	12	firn.pipeline.started	visits	{"specversion":"1.0","id":"66006043-86e7-4a74-ac3c-b3c6f7b981a6","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.started","time":"2027-01-01T06:52:37.724Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	2027-01-01 06:52:37.715962+00
83d5ea1c-848b-4b9d-9e97-86589de1c5be	15	firn.run.succeeded	visits	{"specversion":"1.0","id":"83d5ea1c-848b-4b9d-9e97-86589de1c5be","source":"/v1/pipelines/visits","subject":"visits","type":"firn.run.succeeded","time":"2027-01-01T06:52:38.531Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"run":{"id":"ca296e50-b2a3-4c00-aacd-5a044e8f2236","state":"succeeded","started_at":"2027-01-01T06:52:37.960Z","finished_at":"2027-01-01T06:52:38.375Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 06:52:38.52476+00
b6ac43d6-69ee-4c2d-9a7d-3e82e758c5a2	16	firn.rows.rejected	visits	{"specversion":"1.0","id":"b6ac43d6-69ee-4c2d-9a7d-3e82e758c5a2","source":"/v1/pipelines/visits","subject":"visits","type":"firn.rows.rejected","time":"2027-01-01T06:52:38.536Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"run":{"id":"ca296e50-b2a3-4c00-aacd-5a044e8f2236","state":"succeeded","started_at":"2027-01-01T06:52:37.960Z","finished_at":"2027-01-01T06:52:38.375Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 06:52:38.52476+00
7a61df83-22a0-4367-96a0-901bfe71b6a5	19	firn.pipeline.published	ice-visits	{"specversion":"1.0","id":"7a61df83-22a0-4367-96a0-901bfe71b6a5","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.pipeline.published","time":"2027-01-01T06:52:38.642Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"actor":"admin"}}	2027-01-01 06:52:38.635626+00
bd474867-11a4-46c1-9d6b-48cfcc4c7a55	20	firn.pipeline.started	ice-visits	{"specversion":"1.0","id":"bd474867-11a4-46c1-9d6b-48cfcc4c7a55","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.pipeline.started","time":"2027-01-01T06:52:38.643Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"actor":"admin"}}	2027-01-01 06:52:38.635626+00
fdbc3c75-7122-44a7-92cf-339f1e8a86dc	23	firn.run.succeeded	ice-visits	{"specversion":"1.0","id":"fdbc3c75-7122-44a7-92cf-339f1e8a86dc","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.run.succeeded","time":"2027-01-01T06:52:38.933Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"run":{"id":"ffe28692-26bb-4abf-8841-23974e0eb8ee","state":"succeeded","started_at":"2027-01-01T06:52:38.703Z","finished_at":"2027-01-01T06:52:38.877Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 06:52:38.927667+00
40aad397-d1a3-4346-bfc2-92b560d6dc89	24	firn.rows.rejected	ice-visits	{"specversion":"1.0","id":"40aad397-d1a3-4346-bfc2-92b560d6dc89","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.rows.rejected","time":"2027-01-01T06:52:38.934Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"run":{"id":"ffe28692-26bb-4abf-8841-23974e0eb8ee","state":"succeeded","started_at":"2027-01-01T06:52:38.703Z","finished_at":"2027-01-01T06:52:38.877Z"},"rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 06:52:38.927667+00
14715af9-0d79-4038-ac99-ca18703a0819	27	firn.pipeline.published	orders	{"specversion":"1.0","id":"14715af9-0d79-4038-ac99-ca18703a0819","source":"/v1/pipelines/orders","subject":"orders","type":"firn.pipeline.published","time":"2027-01-01T06:52:39.171Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"actor":"admin"}}	2027-01-01 06:52:39.163653+00
eca41ec1-4e9c-4da7-9e07-fff843656244	28	firn.pipeline.started	orders	{"specversion":"1.0","id":"eca41ec1-4e9c-4da7-9e07-fff843656244","source":"/v1/pipelines/orders","subject":"orders","type":"firn.pipeline.started","time":"2027-01-01T06:52:39.174Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"actor":"admin"}}	2027-01-01 06:52:39.163653+00
7193cc52-ce6d-4085-896c-ca1f2b41fcd3	33	firn.run.succeeded	orders	{"specversion":"1.0","id":"7193cc52-ce6d-4085-896c-ca1f2b41fcd3","source":"/v1/pipelines/orders","subject":"orders","type":"firn.run.succeeded","time":"2027-01-01T06:52:40.547Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"run":{"id":"612de5eb-d510-4dc0-95b4-4ed4af40b7ee","state":"succeeded","started_at":"2027-01-01T06:52:39.962Z","finished_at":"2027-01-01T06:52:40.435Z"},"rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 06:52:40.538721+00
d680a25b-6c37-49d8-84d3-b46ed04228b8	34	firn.rows.rejected	orders	{"specversion":"1.0","id":"d680a25b-6c37-49d8-84d3-b46ed04228b8","source":"/v1/pipelines/orders","subject":"orders","type":"firn.rows.rejected","time":"2027-01-01T06:52:40.547Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"run":{"id":"612de5eb-d510-4dc0-95b4-4ed4af40b7ee","state":"succeeded","started_at":"2027-01-01T06:52:39.962Z","finished_at":"2027-01-01T06:52:40.435Z"},"rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 06:52:40.538721+00
867d0284-5abb-4d26-956d-94595cdd31b7	30	firn.run.succeeded	orders	{"specversion":"1.0","id":"867d0284-5abb-4d26-956d-94595cdd31b7","source":"/v1/pipelines/orders","subject":"orders","type":"firn.run.succeeded","time":"2027-01-01T06:52:39.874Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"run":{"id":"4ef92068-3b8f-4df5-9ba8-a5ef0725c2dc","state":"succeeded","started_at":"2027-01-01T06:52:39.350Z","finished_at":"2027-01-01T06:52:39.825Z"},"rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1,"actor":"admin"}}	2027-01-01 06:52:39.872472+00
baf5e3a8-9cdf-4bfd-ab45-0f442aaa1bed	37	firn.pipeline.published	ice-orders	{"specversion":"1.0","id":"baf5e3a8-9cdf-4bfd-ab45-0f442aaa1bed","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.pipeline.published","time":"2027-01-01T06:52:40.596Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"actor":"admin"}}	2027-01-01 06:52:40.593332+00
3e0898e1-6d60-4acb-8e88-203991b77469	38	firn.pipeline.started	ice-orders	{"specversion":"1.0","id":"3e0898e1-6d60-4acb-8e88-203991b77469","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.pipeline.started","time":"2027-01-01T06:52:40.596Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"actor":"admin"}}	2027-01-01 06:52:40.593332+00
658d68e3-aef7-49fd-9967-d9abe9539ea5	43	firn.run.succeeded	ice-orders	{"specversion":"1.0","id":"658d68e3-aef7-49fd-9967-d9abe9539ea5","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.run.succeeded","time":"2027-01-01T06:52:41.224Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"run":{"id":"cc3d3c27-4c0d-418d-a856-b67e925a9954","state":"succeeded","started_at":"2027-01-01T06:52:40.879Z","finished_at":"2027-01-01T06:52:41.125Z"},"rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 06:52:41.21949+00
6842e492-a14a-452e-b55d-2d8cc097b9f7	44	firn.rows.rejected	ice-orders	{"specversion":"1.0","id":"6842e492-a14a-452e-b55d-2d8cc097b9f7","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.rows.rejected","time":"2027-01-01T06:52:41.224Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"run":{"id":"cc3d3c27-4c0d-418d-a856-b67e925a9954","state":"succeeded","started_at":"2027-01-01T06:52:40.879Z","finished_at":"2027-01-01T06:52:41.125Z"},"rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1,"actor":"admin"}}	2027-01-01 06:52:41.21949+00
2b63eeec-1c8f-494e-a392-18d780b942b8	40	firn.run.succeeded	ice-orders	{"specversion":"1.0","id":"2b63eeec-1c8f-494e-a392-18d780b942b8","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.run.succeeded","time":"2027-01-01T06:52:40.851Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"run":{"id":"8d9ba1ae-049b-4646-81e7-39d338c63ad3","state":"succeeded","started_at":"2027-01-01T06:52:40.613Z","finished_at":"2027-01-01T06:52:40.774Z"},"rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1,"actor":"admin"}}	2027-01-01 06:52:40.844921+00
50fe4e42-dd33-4085-995e-1a543e263720	47	firn.schema.drifted	ice-visits	{"specversion":"1.0","id":"50fe4e42-dd33-4085-995e-1a543e263720","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.schema.drifted","time":"2027-01-01T06:52:41.572Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"error":"In \\"a.csv\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","conditions":[{"type":"Task","status":"True","reason":"Scheduled","message":"firn keeps the schedule, and no run is failing.","checked_at":"2027-01-01T06:52:38.742Z","changed_at":"2027-01-01T06:52:38.742Z"},{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T06:52:41.564Z","changed_at":"2027-01-01T06:52:38.778Z"},{"type":"Objects","status":"True","reason":"AsPublished","message":"The table is as it was published.","checked_at":"2027-01-01T06:52:38.742Z","changed_at":"2027-01-01T06:52:38.742Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"a.csv\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","checked_at":"2027-01-01T06:52:41.564Z","changed_at":"2027-01-01T06:52:41.564Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T06:52:41.564Z","changed_at":"2027-01-01T06:52:38.778Z"}],"patch":{"target":{"columns":[{"name":"ID","type":"VARCHAR"},{"name":"V","type":"VARCHAR"}]}}}}	2027-01-01 06:52:41.564186+00
603e76bb-1802-4612-b8a5-aa57fc08a302	48	firn.pipeline.degraded	ice-visits	{"specversion":"1.0","id":"603e76bb-1802-4612-b8a5-aa57fc08a302","source":"/v1/pipelines/ice-visits","subject":"ice-visits","type":"firn.pipeline.degraded","time":"2027-01-01T06:52:41.575Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-visits/"},"target":{"connection":"ice","table":"core.ice_visits"},"error":"In \\"a.csv\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","conditions":[{"type":"Task","status":"True","reason":"Scheduled","message":"firn keeps the schedule, and no run is failing.","checked_at":"2027-01-01T06:52:38.742Z","changed_at":"2027-01-01T06:52:38.742Z"},{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T06:52:41.564Z","changed_at":"2027-01-01T06:52:38.778Z"},{"type":"Objects","status":"True","reason":"AsPublished","message":"The table is as it was published.","checked_at":"2027-01-01T06:52:38.742Z","changed_at":"2027-01-01T06:52:38.742Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"a.csv\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","checked_at":"2027-01-01T06:52:41.564Z","changed_at":"2027-01-01T06:52:41.564Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T06:52:41.564Z","changed_at":"2027-01-01T06:52:38.778Z"}]}}	2027-01-01 06:52:41.564186+00
89520b69-783d-4544-8a19-13af7cb349fc	51	firn.schema.drifted	orders	{"specversion":"1.0","id":"89520b69-783d-4544-8a19-13af7cb349fc","source":"/v1/pipelines/orders","subject":"orders","type":"firn.schema.drifted","time":"2027-01-01T06:52:41.833Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"error":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(38,0).","conditions":[{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T06:52:41.830Z","changed_at":"2027-01-01T06:52:40.484Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(38,0).","checked_at":"2027-01-01T06:52:41.830Z","changed_at":"2027-01-01T06:52:41.830Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T06:52:41.830Z","changed_at":"2027-01-01T06:52:40.484Z"}],"patch":{"target":{"columns":[{"name":"ID","type":"VARCHAR"},{"name":"V","type":"VARCHAR"}]}}}}	2027-01-01 06:52:41.830376+00
d511b8de-9f5b-4fa8-8982-a479e0f12a05	52	firn.pipeline.degraded	orders	{"specversion":"1.0","id":"d511b8de-9f5b-4fa8-8982-a479e0f12a05","source":"/v1/pipelines/orders","subject":"orders","type":"firn.pipeline.degraded","time":"2027-01-01T06:52:41.836Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/orders/"},"target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS"},"error":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(38,0).","conditions":[{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T06:52:41.830Z","changed_at":"2027-01-01T06:52:40.484Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(38,0).","checked_at":"2027-01-01T06:52:41.830Z","changed_at":"2027-01-01T06:52:41.830Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T06:52:41.830Z","changed_at":"2027-01-01T06:52:40.484Z"}]}}	2027-01-01 06:52:41.830376+00
f2c92a58-61de-40d4-95d5-e7f6fa215c50	55	firn.schema.drifted	ice-orders	{"specversion":"1.0","id":"f2c92a58-61de-40d4-95d5-e7f6fa215c50","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.schema.drifted","time":"2027-01-01T06:52:41.913Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"error":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","conditions":[{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T06:52:41.909Z","changed_at":"2027-01-01T06:52:41.909Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","checked_at":"2027-01-01T06:52:41.909Z","changed_at":"2027-01-01T06:52:41.909Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T06:52:41.909Z","changed_at":"2027-01-01T06:52:41.909Z"}],"patch":{"target":{"columns":[{"name":"ID","type":"VARCHAR"},{"name":"V","type":"VARCHAR"}]}}}}	2027-01-01 06:52:41.909125+00
d3c653fd-0e45-40f2-92d5-b5dde9145989	56	firn.pipeline.degraded	ice-orders	{"specversion":"1.0","id":"d3c653fd-0e45-40f2-92d5-b5dde9145989","source":"/v1/pipelines/ice-orders","subject":"ice-orders","type":"firn.pipeline.degraded","time":"2027-01-01T06:52:41.915Z","datacontenttype":"application/json","data":{"state":"running","revision":1,"source":{"url":"s3://lake/in/ice-orders/"},"target":{"connection":"ice","table":"core.ice_orders"},"error":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","conditions":[{"type":"Files","status":"True","reason":"AccountedFor","message":"No file has failed or been missed.","checked_at":"2027-01-01T06:52:41.909Z","changed_at":"2027-01-01T06:52:41.909Z"},{"type":"Schema","status":"False","reason":"RetypedField","message":"In \\"b.json\\", the field \\"ID\\" is VARCHAR, where its column is NUMBER(19,0).","checked_at":"2027-01-01T06:52:41.909Z","changed_at":"2027-01-01T06:52:41.909Z"},{"type":"Fresh","status":"True","reason":"NotExpected","message":"No file is expected by any time.","checked_at":"2027-01-01T06:52:41.909Z","changed_at":"2027-01-01T06:52:41.909Z"}]}}	2027-01-01 06:52:41.909125+00
bf8bfe8d-a662-4005-8167-9d08918a0046	58	firn.pipeline.updated	visits	{"specversion":"1.0","id":"bf8bfe8d-a662-4005-8167-9d08918a0046","source":"/v1/pipelines/visits","subject":"visits","type":"firn.pipeline.updated","time":"2027-01-01T06:52:42.116Z","datacontenttype":"application/json","data":{"state":"running","revision":2,"labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/"},"target":{"connection":"sandbox","table":"DEMO.CORE.VISITS"},"actor":"admin"}}	2027-01-01 06:52:42.112064+00
f97ef43e-bcfb-45c7-b83a-cc2586e639e1	60	firn.pipeline.created	draft	{"specversion":"1.0","id":"f97ef43e-bcfb-45c7-b83a-cc2586e639e1","source":"/v1/pipelines/draft","subject":"draft","type":"firn.pipeline.created","time":"2027-01-01T06:52:42.157Z","datacontenttype":"application/json","data":{"state":"draft","revision":1,"source":{"url":"s3://lake/in/draft/"},"target":{"connection":"sandbox","table":"DEMO.CORE.DRAFT"},"actor":"admin"}}	2027-01-01 06:52:42.155659+00
\.
COPY public.files (pipeline_id, path, size, modified_ms, checksum, exclusion, in_source, turn, first_seen_at, gone_at, progress, rows_landed, rows_applied, rows_rejected, error, traced, settled, announced) FROM stdin;
3	a.json	552	1798786359000	6aa1041a424343faec32e333fa6b26c8	\N	t	2	2027-01-01 06:52:40.094258+00	\N	applied	0	8	0	\N	t	t	f
1	a.csv	31	1798786357000	91a81991214612a645357a23f133eed3	\N	t	3	2027-01-01 06:52:41.251301+00	\N	applied_with_rejects	0	2	1	\N	t	t	f
2	a.csv	31	1798786358000	91a81991214612a645357a23f133eed3	\N	t	1	2027-01-01 06:52:38.714912+00	\N	applied_with_rejects	0	2	1	\N	t	t	f
3	b.json	207	1798786359000	2d47757c13e82a97d72b579c75a86d51	\N	t	2	2027-01-01 06:52:40.094258+00	\N	applied_with_rejects	0	2	1	\N	t	t	f
4	a.json	552	1798786360000	6aa1041a424343faec32e333fa6b26c8	\N	t	1	2027-01-01 06:52:41.864778+00	\N	applied	0	8	0	\N	t	t	f
4	b.json	207	1798786360000	2d47757c13e82a97d72b579c75a86d51	\N	t	1	2027-01-01 06:52:41.864778+00	\N	applied_with_rejects	0	2	1	\N	t	t	f
\.
COPY public.jobs (id, kind, subject, lane, due_at, failures, cancelled, claim, owner, lease_until, party) FROM stdin;
11	watch	98e728ab-a9b0-4de5-9991-63cdee6c65f9	98e728ab-a9b0-4de5-9991-63cdee6c65f9	1970-01-01 00:00:00+00	0	f	18	\N	2027-01-01 06:53:08.656385+00	ice
12	survey	7c217783-5e0f-4622-a915-e40b60e8c773	7c217783-5e0f-4622-a915-e40b60e8c773	1970-01-01 00:00:00+00	0	f	17	\N	2027-01-01 06:53:08.656296+00	ice
3	watch	ca24533d-af48-4a00-855f-35ef74b8f5f5	ca24533d-af48-4a00-855f-35ef74b8f5f5	1970-01-01 00:00:00+00	0	f	38	\N	2027-01-01 06:53:11.088329+00	sandbox
4	survey	8fb32ed5-5609-4e04-b386-c67766378e9f	8fb32ed5-5609-4e04-b386-c67766378e9f	1970-01-01 00:00:00+00	0	f	39	\N	2027-01-01 06:53:11.146614+00	sandbox
22	delivery	3f02448d-3df7-4b96-bed8-7a58f60fedeb	hook/visits	1970-01-01 00:00:00+00	0	f	0	\N	\N	hook
23	operation	1a4f8609-df0e-465d-bb73-47fe702825b8	1	1970-01-01 00:00:00+00	0	f	0	\N	\N	sandbox
24	operation	9dee3275-39ee-4022-9700-bd679ad33223	2	1970-01-01 00:00:00+00	0	f	0	\N	\N	ice
25	delivery	a3c9869a-7249-46bb-926f-98b3fbf7e25e	hook/draft	1970-01-01 00:00:00+00	0	f	0	\N	\N	hook
\.
COPY public.master_key (single, proof) FROM stdin;
t	RocGPuhFUgR0bXi1bUUFYq9Nxd3g4Xz+HbV4XWVm2C0=
\.
COPY public.migrations (version, name, applied_at) FROM stdin;
1	migrations/0001_resources.sql	2027-01-01 06:52:37.031365+00
2	migrations/0002_pipelines.sql	2027-01-01 06:52:37.031365+00
3	migrations/0003_work.sql	2027-01-01 06:52:37.031365+00
4	migrations/0004_conditions.sql	2027-01-01 06:52:37.031365+00
5	migrations/0005_records.sql	2027-01-01 06:52:37.031365+00
6	migrations/0006_epochs.sql	2027-01-01 06:52:37.031365+00
7	migrations/0007_files.sql	2027-01-01 06:52:37.031365+00
8	migrations/0008_catalog.sql	2027-01-01 06:52:37.031365+00
9	migrations/0009_timers.sql	2027-01-01 06:52:37.031365+00
10	migrations/0010_lag.sql	2027-01-01 06:52:37.031365+00
11	migrations/0011_parties.sql	2027-01-01 06:52:37.031365+00
12	migrations/0012_standing.sql	2027-01-01 06:52:37.031365+00
13	migrations/0013_audit.sql	2027-01-01 06:52:37.031365+00
\.
COPY public.operations (id, seq, kind, pipeline, pipeline_id, revision, options, actor, request_id, state, checkpoint, steps, result, error, created_at, started_at, finished_at) FROM stdin;
112cae2b-eeb3-4a88-ae00-2684686a0b91	3	start	ice-visits	2	1	{}	admin	21144fc0-13bf-4140-b550-bafdd7fdbd63	succeeded	{}	[{"sql":"CREATE TABLE core.ice_visits (\\n    ID long,\\n    V string\\n)","reason":"Hold the rows.","risk":null,"state":"succeeded"}]	{"state":"running","revision":1}	\N	2027-01-01 06:52:38.556315+00	2027-01-01 06:52:38.561044+00	2027-01-01 06:52:38.635626+00
d9027493-72e6-44f5-b857-cb0f4c1b41e1	8	start	ice-orders	4	1	{}	admin	955f09fe-0d29-42bb-b61f-27400f4df501	succeeded	{}	[{"sql":"CREATE TABLE core.ice_orders (\\n    ID long,\\n    V string\\n)","reason":"Hold the rows.","risk":null,"state":"succeeded"}]	{"state":"running","revision":1}	\N	2027-01-01 06:52:40.556448+00	2027-01-01 06:52:40.561523+00	2027-01-01 06:52:40.593332+00
854c8f45-fd2d-4624-9b4f-82e24d140773	1	start	visits	1	1	{}	admin	b0c7528a-0d69-471e-bb20-8e7a4b89b3c5	succeeded	{}	[{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\" (\\n    LEDGER VARCHAR,\\n    GENERATION NUMBER(9,0),\\n    RUN VARCHAR,\\n    FILE_NAME VARCHAR,\\n    FILE_KEY VARCHAR,\\n    FILE_TIME TIMESTAMP_NTZ,\\n    LOADED_AT TIMESTAMP_LTZ,\\n    FIRST_ROW NUMBER(18,0),\\n    LAST_ROW NUMBER(18,0),\\n    STATE VARCHAR\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"files\\"}'","reason":"Keep a ledger of which rows of which files were applied.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\" (\\n    LEDGER VARCHAR,\\n    GENERATION NUMBER(9,0),\\n    RUN VARCHAR,\\n    PIPELINE VARCHAR,\\n    STARTED_AT TIMESTAMP_LTZ,\\n    FINISHED_AT TIMESTAMP_LTZ,\\n    FILE_COUNT NUMBER(18,0),\\n    ROWS_READ NUMBER(18,0),\\n    ROWS_INSERTED NUMBER(18,0),\\n    ROWS_UPDATED NUMBER(18,0),\\n    ROWS_DELETED NUMBER(18,0),\\n    ROWS_UNCHANGED NUMBER(18,0),\\n    ROWS_FOLDED NUMBER(18,0),\\n    ROWS_REPEATED NUMBER(18,0),\\n    ROWS_INCOMPLETE NUMBER(18,0),\\n    ROWS_REJECTED NUMBER(18,0),\\n    TIDIED BOOLEAN,\\n    WARNING_MESSAGE VARCHAR,\\n    ERROR_MESSAGE VARCHAR\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"runs\\"}'","reason":"Keep a record of each run.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"FIRN_REJECTS\\" (\\n    LEDGER VARCHAR,\\n    GENERATION NUMBER(9,0),\\n    RUN VARCHAR,\\n    REJECTED_AT TIMESTAMP_LTZ,\\n    FILE_NAME VARCHAR,\\n    FILE_KEY VARCHAR,\\n    FILE_TIME TIMESTAMP_NTZ,\\n    FILE_ROW NUMBER(18,0),\\n    COLUMN_NAME VARCHAR,\\n    REASON VARCHAR,\\n    RAW VARIANT\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"rejects\\"}'","reason":"Keep the rows that do not fit, with the reason.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS\\" (\\n    \\"ID\\" NUMBER(38,0),\\n    \\"V\\" VARCHAR\\n)","reason":"Create the target.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING\\" (\\n    \\"FIRN_FILE_NAME\\" VARCHAR,\\n    \\"FIRN_FILE_KEY\\" VARCHAR,\\n    \\"FIRN_FILE_TIME\\" TIMESTAMP_NTZ,\\n    \\"FIRN_LOADED_AT\\" TIMESTAMP_LTZ,\\n    \\"FIRN_FILE_ROW\\" NUMBER(18,0),\\n    \\"ID\\" VARCHAR,\\n    \\"V\\" VARCHAR\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"landing\\",\\"ledger\\":\\"14eb9f553308d926\\",\\"generation\\":1,\\"built_for\\":{\\"/target/table\\":\\"DEMO.CORE.VISITS\\",\\"/source/format/type\\":\\"csv\\",\\"/operation/type\\":\\"append\\",\\"/operation/keys\\":[],\\"/operation/order_by\\":[],\\"/operation/cdc\\":null,\\"/operation/delete_missing\\":false,\\"/operation/snapshot\\":\\"run\\"}}'","reason":"Land rows as they are, in a table that refuses no value.","risk":null,"state":"succeeded"},{"sql":"CREATE FILE FORMAT IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_FORMAT\\"\\n    TYPE = CSV\\n    FIELD_DELIMITER = ','\\n    FIELD_OPTIONALLY_ENCLOSED_BY = '\\"'\\n    ESCAPE_UNENCLOSED_FIELD = NONE\\n    TRIM_SPACE = FALSE\\n    PARSE_HEADER = TRUE\\n    SKIP_BLANK_LINES = TRUE\\n    ERROR_ON_COLUMN_COUNT_MISMATCH = FALSE\\n    NULL_IF = ()\\n    EMPTY_FIELD_AS_NULL = TRUE\\n    ENCODING = 'UTF8'\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"visits\\",\\"hash\\":\\"61cc36a806c5dcf8\\"}'","reason":"Say how the files are written.","risk":null,"state":"succeeded"},{"sql":"CREATE STAGE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STAGE\\"\\n    URL = 's3://lake/in/visits/'\\n    STORAGE_INTEGRATION = \\"LAKE_INT\\"\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"visits\\",\\"hash\\":\\"e16040a84c8222dd\\"}'","reason":"Point at the source folder.","risk":null,"state":"succeeded"},{"sql":"CREATE STREAM IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STREAM\\"\\n    ON TABLE \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING\\"\\n    APPEND_ONLY = TRUE\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"visits\\",\\"hash\\":\\"541957667197fb04\\"}'","reason":"Track the rows that no run has read.","risk":null,"state":"succeeded"},{"sql":"CREATE PIPE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_PIPE\\"\\n    AUTO_INGEST = TRUE\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"visits\\",\\"hash\\":\\"403999b2c9a5cfcf\\"}'\\nAS\\nCOPY INTO \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING\\"\\nFROM '@\\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STAGE\\"'\\nPATTERN = '([^/]*/)*([^./][^/]*[.]([^./]{0,2}|[^./]{4,}|[^tc./][^./]{2}|t[^m./][^./]|tm[^p./]|c[^r./][^./]|cr[^c./])|[^._/][^./]*|_[^./]{0,6}|_[^./]{8,}|_[^./]*[^SUCE./][^./]*)'\\nFILE_FORMAT = (FORMAT_NAME = '\\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_FORMAT\\"')\\nMATCH_BY_COLUMN_NAME = CASE_INSENSITIVE\\nINCLUDE_METADATA = (\\n    FIRN_FILE_NAME = METADATA$FILENAME,\\n    FIRN_FILE_KEY = METADATA$FILE_CONTENT_KEY,\\n    FIRN_FILE_TIME = METADATA$FILE_LAST_MODIFIED,\\n    FIRN_LOADED_AT = METADATA$START_SCAN_TIME,\\n    FIRN_FILE_ROW = METADATA$FILE_ROW_NUMBER\\n)\\nON_ERROR = SKIP_FILE","reason":"Load each new file into the landing table.","risk":null,"state":"succeeded"},{"sql":"CREATE TASK IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_TASK\\"\\n    WAREHOUSE = \\"LOAD_WH\\"\\n    TIMEZONE = 'UTC',\\n    AUTOCOMMIT = TRUE,\\n    ERROR_ON_NONDETERMINISTIC_MERGE = TRUE,\\n    TIME_INPUT_FORMAT = 'AUTO',\\n    TIMESTAMP_INPUT_FORMAT = 'AUTO',\\n    DATE_OUTPUT_FORMAT = 'YYYY-MM-DD',\\n    TIME_OUTPUT_FORMAT = 'HH24:MI:SS.FF9',\\n    TIMESTAMP_NTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9',\\n    TIMESTAMP_LTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM',\\n    TIMESTAMP_TZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM'\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"visits\\",\\"hash\\":\\"2aa4bb4bfb8ebd63\\"}'\\n    TASK_AUTO_RETRY_ATTEMPTS = 2\\nAS\\nEXECUTE IMMEDIATE $$\\nDECLARE\\n    run_id VARCHAR DEFAULT UUID_STRING();\\n    run_started TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP();\\n    run_error VARCHAR;\\n    run_warning VARCHAR;\\n    run_tidies BOOLEAN DEFAULT FALSE;\\n    rows_read INTEGER DEFAULT 0;\\n    rows_rejected INTEGER DEFAULT 0;\\n    rows_accepted INTEGER DEFAULT 0;\\n    rows_folded INTEGER DEFAULT 0;\\n    rows_incomplete INTEGER DEFAULT 0;\\n    rows_inserted INTEGER DEFAULT 0;\\n    rows_updated INTEGER DEFAULT 0;\\n    rows_deleted INTEGER DEFAULT 0;\\n    rows_unchanged INTEGER DEFAULT 0;\\nBEGIN\\n    -- Inside the transaction every statement sees the same new rows.\\n    BEGIN TRANSACTION;\\n    SELECT COUNT(*) INTO :rows_read FROM \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STREAM\\";\\n\\n    -- Cast the new rows. Those that do not fit are set aside, with the reason.\\n    INSERT ALL\\n        WHEN FIRN_REASON IS NOT NULL THEN INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_REJECTS\\" (\\n            LEDGER, GENERATION, RUN, REJECTED_AT, FILE_NAME, FILE_KEY, FILE_TIME, FILE_ROW,\\n            COLUMN_NAME, REASON, RAW\\n        ) VALUES (\\n            FIRN_LEDGER, FIRN_GENERATION, FIRN_RUN, FIRN_STARTED_AT, FIRN_FILE_NAME, FIRN_FILE_KEY,\\n            FIRN_FILE_TIME, FIRN_FILE_ROW, FIRN_COLUMN, FIRN_REASON, FIRN_CONTENT\\n        )\\n        WHEN FIRN_REASON IS NULL THEN INTO \\"DEMO\\".\\"CORE\\".\\"VISITS\\" (\\n            \\"ID\\", \\"V\\"\\n        ) VALUES (\\n            \\"ID\\", \\"V\\"\\n        )\\n    SELECT * FROM (\\n        WITH LANDED AS (\\n            SELECT L.FIRN_FILE_NAME, L.FIRN_FILE_TIME, L.FIRN_LOADED_AT, L.FIRN_FILE_ROW,\\n                COALESCE(L.FIRN_FILE_KEY, L.FIRN_FILE_TIME::VARCHAR) AS FIRN_FILE_KEY,\\n                L.\\"ID\\" AS \\"FIRN_IN_ID\\", L.\\"V\\" AS \\"FIRN_IN_V\\"\\n            FROM \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STREAM\\" AS L\\n        ), TYPED AS (\\n            -- A value that does not fit gives NULL.\\n            SELECT *,\\n                IFF(REGEXP_LIKE(NULLIF(TRIM(\\"FIRN_IN_ID\\"), ''), '[^.eE]*([.]0*)?')\\n                    OR (NULLIF(TRIM(\\"FIRN_IN_ID\\"), '') ILIKE '%e%' AND MOD(TRY_TO_DOUBLE(NULLIF(TRIM(\\"FIRN_IN_ID\\"), '')), 1) = 0),\\n                    TRY_TO_NUMBER(NULLIF(TRIM(\\"FIRN_IN_ID\\"), ''), 38, 0), NULL) AS \\"ID\\",\\n                TRY_CAST(\\"FIRN_IN_V\\" AS VARCHAR) AS \\"V\\"\\n            FROM LANDED\\n        ), JUDGED AS (\\n            SELECT *,\\n                CASE\\n                    WHEN \\"FIRN_IN_ID\\" IS NULL\\n                        AND \\"FIRN_IN_V\\" IS NULL\\n                        THEN OBJECT_CONSTRUCT('reason', 'the row has no value for any column; check the header and the delimiter')\\n                    WHEN \\"ID\\" IS NULL AND NULLIF(TRIM(\\"FIRN_IN_ID\\"), '') IS NOT NULL\\n                        THEN OBJECT_CONSTRUCT('column', 'ID', 'reason', 'the value does not fit NUMBER(38,0)')\\n                    WHEN \\"V\\" IS NULL AND \\"FIRN_IN_V\\" IS NOT NULL\\n                        THEN OBJECT_CONSTRUCT('column', 'V', 'reason', 'the value does not fit VARCHAR')\\n                END AS FIRN_PROBLEM\\n            FROM TYPED\\n        ), ARRIVED AS (\\n            SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD\\n            FROM LANDED AS S\\n            GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY\\n        ), APPLIED AS (\\n            SELECT FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW\\n            FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n            WHERE LEDGER = '14eb9f553308d926' AND GENERATION = 1 AND STATE = 'APPLIED'\\n                AND FILE_NAME IN (SELECT FIRN_FILE_NAME FROM ARRIVED)\\n        ), LOADS AS (\\n            -- All the pieces of a file get the load time of the first.\\n            SELECT S.FIRN_FILE_NAME AS FILE_NAME, S.FIRN_FILE_KEY AS FILE_KEY,\\n                COALESCE(MAX(F.LOADED_AT), MAX(S.LAST_LOAD)) AS LOADED_AT\\n            FROM ARRIVED AS S\\n            LEFT JOIN APPLIED AS F\\n                ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n            GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY\\n        )\\n        -- Each row once, unless an earlier load of it was applied.\\n        SELECT '14eb9f553308d926' AS FIRN_LEDGER, 1 AS FIRN_GENERATION,\\n            :run_id AS FIRN_RUN, :run_started AS FIRN_STARTED_AT,\\n            S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.FIRN_FILE_ROW,\\n            S.FIRN_PROBLEM['column']::VARCHAR AS FIRN_COLUMN,\\n            S.FIRN_PROBLEM['reason']::VARCHAR AS FIRN_REASON,\\n            IFF(S.FIRN_PROBLEM IS NOT NULL, NULLIF(OBJECT_CONSTRUCT(\\n                'ID', S.\\"FIRN_IN_ID\\", 'V', S.\\"FIRN_IN_V\\"\\n            ), OBJECT_CONSTRUCT())::VARIANT, NULL) AS FIRN_CONTENT,\\n            S.\\"ID\\", S.\\"V\\"\\n        FROM JUDGED AS S\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n            AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n            AND S.FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW\\n        WHERE F.FILE_NAME IS NULL\\n        QUALIFY ROW_NUMBER() OVER (\\n            PARTITION BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_ROW\\n            ORDER BY S.FIRN_LOADED_AT DESC) = 1\\n    ) AS SORTED;\\n\\n    -- Record what became of every row, as ranges of row numbers, since a file can land in pieces.\\n    -- A range stays within one block of 10,000 rows, so that looking a row up is a join on equality.\\n    INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\" (\\n        LEDGER, GENERATION, RUN, FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW, STATE\\n    )\\n    WITH LANDED AS (\\n        SELECT L.FIRN_FILE_NAME, L.FIRN_FILE_TIME, L.FIRN_LOADED_AT, L.FIRN_FILE_ROW,\\n            COALESCE(L.FIRN_FILE_KEY, L.FIRN_FILE_TIME::VARCHAR) AS FIRN_FILE_KEY\\n        FROM \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_STREAM\\" AS L\\n    ), ARRIVED AS (\\n        SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD\\n        FROM LANDED AS S\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY\\n    ), APPLIED AS (\\n        SELECT FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW\\n        FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n        WHERE LEDGER = '14eb9f553308d926' AND GENERATION = 1 AND STATE = 'APPLIED'\\n            AND FILE_NAME IN (SELECT FIRN_FILE_NAME FROM ARRIVED)\\n    ), LOADS AS (\\n        -- All the pieces of a file get the load time of the first.\\n        SELECT S.FIRN_FILE_NAME AS FILE_NAME, S.FIRN_FILE_KEY AS FILE_KEY,\\n            COALESCE(MAX(F.LOADED_AT), MAX(S.LAST_LOAD)) AS LOADED_AT\\n        FROM ARRIVED AS S\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY\\n    ), JUDGED AS (\\n        SELECT S.*,\\n            CASE\\n                WHEN F.FILE_NAME IS NOT NULL THEN 'REPEATED'\\n                WHEN R.FILE_NAME IS NOT NULL THEN 'REJECTED'\\n                ELSE 'APPLIED'\\n            END AS VERDICT\\n        FROM LANDED AS S\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n            AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n            AND S.FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW\\n        LEFT JOIN \\"DEMO\\".\\"CORE\\".\\"FIRN_REJECTS\\" AS R\\n            ON R.RUN = :run_id AND R.FILE_ROW = S.FIRN_FILE_ROW\\n            AND R.FILE_NAME = S.FIRN_FILE_NAME AND R.FILE_KEY = S.FIRN_FILE_KEY\\n    ), NUMBERED AS (\\n        -- Row number less rank is the same all along an unbroken range.\\n        SELECT S.*, S.FIRN_FILE_ROW - DENSE_RANK() OVER (\\n            PARTITION BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.VERDICT\\n            ORDER BY S.FIRN_FILE_ROW) AS STRETCH\\n        FROM JUDGED AS S\\n    ), RANGES AS (\\n        SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.VERDICT,\\n            MAX(S.FIRN_FILE_TIME) AS LAST_TIME, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD,\\n            MIN(S.FIRN_FILE_ROW) AS LOWEST, MAX(S.FIRN_FILE_ROW) AS HIGHEST\\n        FROM NUMBERED AS S\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.VERDICT,\\n            S.STRETCH, S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n    )\\n    SELECT '14eb9f553308d926', 1, :run_id, S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.LAST_TIME,\\n        IFF(S.VERDICT = 'APPLIED', V.LOADED_AT, S.LAST_LOAD), S.LOWEST, S.HIGHEST, S.VERDICT\\n    FROM RANGES AS S\\n    INNER JOIN LOADS AS V\\n        ON V.FILE_NAME = S.FIRN_FILE_NAME AND V.FILE_KEY = S.FIRN_FILE_KEY;\\n\\n    SELECT COALESCE(SUM(IFF(STATE = 'APPLIED', LAST_ROW - FIRST_ROW + 1, 0)), 0),\\n        COALESCE(SUM(IFF(STATE = 'REJECTED', LAST_ROW - FIRST_ROW + 1, 0)), 0)\\n    INTO :rows_accepted, :rows_rejected\\n    FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n    WHERE RUN = :run_id;\\n\\n    rows_inserted := rows_accepted;\\n\\n    IF (rows_read > 0) THEN\\n        -- Upkeep is due after a while.\\n        SELECT COALESCE(MAX(LAST_TIDIED) < DATEADD(SECOND, -86400, CURRENT_TIMESTAMP()), TRUE)\\n        INTO :run_tidies\\n        FROM (\\n            SELECT FINISHED_AT, ROWS_READ, MAX(IFF(TIDIED, FINISHED_AT, NULL)) OVER () AS LAST_TIDIED\\n            FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\"\\n            WHERE LEDGER = '14eb9f553308d926' AND GENERATION = 1\\n        ) AS EARLIER;\\n        IF (run_tidies) THEN\\n            -- Landed rows go once they are old, and the ledger has them.\\n            DELETE FROM \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING\\" USING \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\" AS F\\n            WHERE FIRN_LOADED_AT < DATEADD(SECOND, -2592000, CURRENT_TIMESTAMP()) AND FIRN_FILE_ROW > 0\\n                AND F.LEDGER = '14eb9f553308d926' AND F.GENERATION = 1\\n                AND F.FILE_NAME = FIRN_FILE_NAME AND F.FILE_TIME >= FIRN_FILE_TIME\\n                AND F.FILE_KEY = COALESCE(FIRN_FILE_KEY, FIRN_FILE_TIME::VARCHAR)\\n                AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = FIRN_FILE_ROW - MOD(FIRN_FILE_ROW, 10000)\\n                AND FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW;\\n        END IF;\\n    END IF;\\n\\n    IF (rows_read > 0 OR run_warning IS NOT NULL) THEN\\n        INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\" (\\n            LEDGER, GENERATION, RUN, PIPELINE, STARTED_AT, FINISHED_AT, FILE_COUNT, ROWS_READ,\\n            ROWS_INSERTED, ROWS_UPDATED, ROWS_DELETED, ROWS_UNCHANGED, ROWS_FOLDED,\\n            ROWS_REPEATED, ROWS_INCOMPLETE, ROWS_REJECTED, TIDIED, WARNING_MESSAGE\\n        )\\n        SELECT '14eb9f553308d926', 1, :run_id, 'visits', :run_started, CURRENT_TIMESTAMP(),\\n            COUNT(DISTINCT FILE_NAME), :rows_read,\\n            :rows_inserted, :rows_updated, :rows_deleted, :rows_unchanged, :rows_folded,\\n            :rows_read - :rows_accepted - :rows_rejected, :rows_incomplete, :rows_rejected,\\n            :run_tidies, :run_warning\\n        FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n        WHERE RUN = :run_id;\\n    END IF;\\n    COMMIT;\\nEXCEPTION\\n    WHEN OTHER THEN\\n        -- The rows stay unread, for the next run.\\n        run_error := COALESCE(run_error, SQLERRM);\\n        ROLLBACK;\\n        INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\" (\\n            LEDGER, GENERATION, RUN, PIPELINE, STARTED_AT, FINISHED_AT, ERROR_MESSAGE\\n        )\\n        SELECT '14eb9f553308d926', 1, :run_id, 'visits', :run_started, CURRENT_TIMESTAMP(),\\n            :run_error;\\n        RAISE;\\nEND;\\n$$","reason":"Apply new rows to the target, in one transaction a run.","risk":null,"state":"succeeded"}]	{"state":"running","revision":1,"files":{"listed":0,"excluded":0,"loaded":0,"failed":0,"failed_files":[]}}	\N	2027-01-01 06:52:37.437136+00	2027-01-01 06:52:37.447026+00	2027-01-01 06:52:37.715962+00
9c39a16b-236b-4538-b1ad-85b4b389543b	2	run	visits	1	1	{}	admin	6164da11-2d1c-4d82-8392-f26375ff6cc9	succeeded	{}	[{"sql":"EXECUTE TASK \\"DEMO\\".\\"CORE\\".\\"VISITS_LANDING_TASK\\"","reason":"Apply the rows that are new.","risk":null,"state":"succeeded"}]	{"id":"ca296e50-b2a3-4c00-aacd-5a044e8f2236","state":"succeeded","started_at":"2027-01-01T06:52:37.960Z","finished_at":"2027-01-01T06:52:38.375Z","rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	\N	2027-01-01 06:52:37.831175+00	2027-01-01 06:52:37.842818+00	2027-01-01 06:52:38.52476+00
d6e5ca8c-0409-46a0-8fda-54a11427b9cc	9	run	ice-orders	4	1	{}	admin	3b83fcd8-8970-473f-9438-4d91bcd4a722	succeeded	{}	[]	{"id":"8d9ba1ae-049b-4646-81e7-39d338c63ad3","state":"succeeded","started_at":"2027-01-01T06:52:40.613Z","finished_at":"2027-01-01T06:52:40.774Z","rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1}	\N	2027-01-01 06:52:40.610642+00	2027-01-01 06:52:40.61275+00	2027-01-01 06:52:40.844921+00
a2616903-a7ab-44cf-b896-0591a6597369	4	run	ice-visits	2	1	{}	admin	2d65ad07-de11-4123-9d89-76953ead5c44	succeeded	{}	[]	{"id":"ffe28692-26bb-4abf-8841-23974e0eb8ee","state":"succeeded","started_at":"2027-01-01T06:52:38.703Z","finished_at":"2027-01-01T06:52:38.877Z","rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	\N	2027-01-01 06:52:38.689694+00	2027-01-01 06:52:38.696138+00	2027-01-01 06:52:38.927667+00
91292a32-647d-4fa8-b694-cba9b14969e3	7	run	orders	3	1	{}	admin	4afa2823-891d-4680-a259-0aa662c2ab1a	succeeded	{}	[{"sql":"EXECUTE TASK \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_TASK\\"","reason":"Apply the rows that are new.","risk":null,"state":"succeeded"}]	{"id":"612de5eb-d510-4dc0-95b4-4ed4af40b7ee","state":"succeeded","started_at":"2027-01-01T06:52:39.962Z","finished_at":"2027-01-01T06:52:40.435Z","rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	\N	2027-01-01 06:52:39.902893+00	2027-01-01 06:52:39.905112+00	2027-01-01 06:52:40.538721+00
d488f791-dd8f-40d0-8fa2-a95f612c773d	6	run	orders	3	1	{}	admin	6746ab11-4193-4b1b-a496-cd1ce21cc327	succeeded	{}	[{"sql":"EXECUTE TASK \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_TASK\\"","reason":"Apply the rows that are new.","risk":null,"state":"succeeded"}]	{"id":"4ef92068-3b8f-4df5-9ba8-a5ef0725c2dc","state":"succeeded","started_at":"2027-01-01T06:52:39.350Z","finished_at":"2027-01-01T06:52:39.825Z","rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1}	\N	2027-01-01 06:52:39.231824+00	2027-01-01 06:52:39.240558+00	2027-01-01 06:52:39.872472+00
33c48ab8-7a69-4a01-ac52-13719aa25775	5	start	orders	3	1	{}	admin	0b47659d-d271-42cd-9d56-62459366dba4	succeeded	{}	[{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS\\" (\\n    \\"ID\\" NUMBER(38,0),\\n    \\"V\\" VARCHAR\\n)","reason":"Create the target.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" (\\n    \\"FIRN_FILE_NAME\\" VARCHAR,\\n    \\"FIRN_FILE_KEY\\" VARCHAR,\\n    \\"FIRN_FILE_TIME\\" TIMESTAMP_NTZ,\\n    \\"FIRN_LOADED_AT\\" TIMESTAMP_LTZ,\\n    \\"FIRN_FILE_ROW\\" NUMBER(18,0),\\n    \\"FIRN_RUN\\" VARCHAR,\\n    \\"FIRN_KIND\\" VARCHAR,\\n    \\"FIRN_POSITION\\" VARCHAR,\\n    \\"ID\\" NUMBER(38,0),\\n    \\"FIRN_SENT_V\\" BOOLEAN,\\n    \\"V\\" VARCHAR\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"changes\\"}'","reason":"Keep a typed log, so that files can arrive in any order.","risk":null,"state":"succeeded"},{"sql":"CREATE TABLE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING\\" (\\n    \\"FIRN_FILE_NAME\\" VARCHAR,\\n    \\"FIRN_FILE_KEY\\" VARCHAR,\\n    \\"FIRN_FILE_TIME\\" TIMESTAMP_NTZ,\\n    \\"FIRN_LOADED_AT\\" TIMESTAMP_LTZ,\\n    \\"FIRN_FILE_ROW\\" NUMBER(18,0),\\n    \\"FIRN_RECORD\\" VARIANT,\\n    \\"FIRN_TRUNCATE_AT\\" VARCHAR\\n)\\nCOMMENT = '{\\"managed_by\\":\\"firn\\",\\"role\\":\\"landing\\",\\"ledger\\":\\"0720d6e5e218c8cd\\",\\"generation\\":1,\\"built_for\\":{\\"/target/table\\":\\"DEMO.CORE.ORDERS\\",\\"/source/format/type\\":\\"json\\",\\"/operation/type\\":\\"merge\\",\\"/operation/keys\\":[\\"ID\\"],\\"/operation/order_by\\":[],\\"/operation/cdc\\":{\\"format\\":\\"debezium\\",\\"position\\":[],\\"partial\\":true},\\"/operation/delete_missing\\":false,\\"/operation/snapshot\\":\\"run\\"}}'","reason":"Land rows as they are, in a table that refuses no value.","risk":null,"state":"succeeded"},{"sql":"CREATE FILE FORMAT IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_FORMAT\\"\\n    TYPE = JSON\\n    STRIP_OUTER_ARRAY = TRUE\\n    STRIP_NULL_VALUES = FALSE\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"orders\\",\\"hash\\":\\"1e73a0371e6a14e0\\"}'","reason":"Say how the files are written.","risk":null,"state":"succeeded"},{"sql":"CREATE STAGE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STAGE\\"\\n    URL = 's3://lake/in/orders/'\\n    STORAGE_INTEGRATION = \\"LAKE_INT\\"\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"orders\\",\\"hash\\":\\"7e42f6213cb226fb\\"}'","reason":"Point at the source folder.","risk":null,"state":"succeeded"},{"sql":"CREATE STREAM IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STREAM\\"\\n    ON TABLE \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING\\"\\n    APPEND_ONLY = TRUE\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"orders\\",\\"hash\\":\\"48c1980e63b68397\\"}'","reason":"Track the rows that no run has read.","risk":null,"state":"succeeded"},{"sql":"CREATE PIPE IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_PIPE\\"\\n    AUTO_INGEST = TRUE\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"orders\\",\\"hash\\":\\"e1f76f48b8a2fb45\\"}'\\nAS\\nCOPY INTO \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING\\" (\\n    FIRN_FILE_NAME, FIRN_FILE_KEY, FIRN_FILE_TIME, FIRN_LOADED_AT, FIRN_FILE_ROW,\\n    \\"FIRN_RECORD\\"\\n)\\nFROM (\\n    SELECT METADATA$FILENAME, METADATA$FILE_CONTENT_KEY, METADATA$FILE_LAST_MODIFIED,\\n        METADATA$START_SCAN_TIME, METADATA$FILE_ROW_NUMBER,\\n        $1\\n    FROM '@\\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STAGE\\"'\\n)\\nPATTERN = '([^/]*/)*([^./][^/]*[.]([^./]{0,2}|[^./]{4,}|[^tc./][^./]{2}|t[^m./][^./]|tm[^p./]|c[^r./][^./]|cr[^c./])|[^._/][^./]*|_[^./]{0,6}|_[^./]{8,}|_[^./]*[^SUCE./][^./]*)'\\nFILE_FORMAT = (FORMAT_NAME = '\\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_FORMAT\\"')\\nON_ERROR = SKIP_FILE","reason":"Load each new file into the landing table.","risk":null,"state":"succeeded"},{"sql":"CREATE TASK IF NOT EXISTS \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_TASK\\"\\n    WAREHOUSE = \\"LOAD_WH\\"\\n    TIMEZONE = 'UTC',\\n    AUTOCOMMIT = TRUE,\\n    ERROR_ON_NONDETERMINISTIC_MERGE = TRUE,\\n    TIME_INPUT_FORMAT = 'AUTO',\\n    TIMESTAMP_INPUT_FORMAT = 'AUTO',\\n    DATE_OUTPUT_FORMAT = 'YYYY-MM-DD',\\n    TIME_OUTPUT_FORMAT = 'HH24:MI:SS.FF9',\\n    TIMESTAMP_NTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9',\\n    TIMESTAMP_LTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM',\\n    TIMESTAMP_TZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM'\\n    COMMENT = '{\\"managed_by\\":\\"firn\\",\\"pipeline\\":\\"orders\\",\\"hash\\":\\"cc8842e2f39ad5e4\\"}'\\n    TASK_AUTO_RETRY_ATTEMPTS = 2\\nAS\\nEXECUTE IMMEDIATE $$\\nDECLARE\\n    run_id VARCHAR DEFAULT UUID_STRING();\\n    run_started TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP();\\n    run_error VARCHAR;\\n    run_warning VARCHAR;\\n    run_tidies BOOLEAN DEFAULT FALSE;\\n    rows_read INTEGER DEFAULT 0;\\n    rows_rejected INTEGER DEFAULT 0;\\n    rows_accepted INTEGER DEFAULT 0;\\n    rows_folded INTEGER DEFAULT 0;\\n    rows_incomplete INTEGER DEFAULT 0;\\n    rows_inserted INTEGER DEFAULT 0;\\n    rows_updated INTEGER DEFAULT 0;\\n    rows_deleted INTEGER DEFAULT 0;\\n    rows_unchanged INTEGER DEFAULT 0;\\nBEGIN\\n    -- Inside the transaction every statement sees the same new rows.\\n    BEGIN TRANSACTION;\\n    SELECT COUNT(*) INTO :rows_read FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STREAM\\";\\n\\n    -- Cast the new rows. Those that do not fit are set aside, with the reason.\\n    INSERT ALL\\n        WHEN FIRN_REASON IS NOT NULL THEN INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_REJECTS\\" (\\n            LEDGER, GENERATION, RUN, REJECTED_AT, FILE_NAME, FILE_KEY, FILE_TIME, FILE_ROW,\\n            COLUMN_NAME, REASON, RAW\\n        ) VALUES (\\n            FIRN_LEDGER, FIRN_GENERATION, FIRN_RUN, FIRN_STARTED_AT, FIRN_FILE_NAME, FIRN_FILE_KEY,\\n            FIRN_FILE_TIME, FIRN_FILE_ROW, FIRN_COLUMN, FIRN_REASON, FIRN_CONTENT\\n        )\\n        WHEN FIRN_REASON IS NULL AND FIRN_KIND <> 'S' THEN INTO \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" (\\n            \\"FIRN_FILE_NAME\\", \\"FIRN_FILE_KEY\\", \\"FIRN_FILE_TIME\\", \\"FIRN_LOADED_AT\\",\\n            \\"FIRN_FILE_ROW\\", \\"FIRN_RUN\\", \\"FIRN_KIND\\", \\"FIRN_POSITION\\", \\"ID\\",\\n            \\"FIRN_SENT_V\\", \\"V\\"\\n        ) VALUES (\\n            \\"FIRN_FILE_NAME\\", \\"FIRN_FILE_KEY\\", \\"FIRN_FILE_TIME\\", \\"FIRN_LOADED_AT\\",\\n            \\"FIRN_FILE_ROW\\", \\"FIRN_RUN\\", \\"FIRN_KIND\\", \\"FIRN_POSITION\\", \\"ID\\",\\n            \\"FIRN_SENT_V\\", \\"V\\"\\n        )\\n        WHEN FIRN_REASON IS NULL AND FIRN_MOVED THEN INTO \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" (\\n            \\"FIRN_FILE_NAME\\", \\"FIRN_FILE_KEY\\", \\"FIRN_FILE_TIME\\", \\"FIRN_LOADED_AT\\",\\n            \\"FIRN_FILE_ROW\\", \\"FIRN_RUN\\", \\"FIRN_KIND\\", \\"FIRN_POSITION\\", \\"ID\\"\\n        ) VALUES (\\n            \\"FIRN_FILE_NAME\\", \\"FIRN_FILE_KEY\\", \\"FIRN_FILE_TIME\\", \\"FIRN_LOADED_AT\\",\\n            \\"FIRN_FILE_ROW\\", \\"FIRN_RUN\\", \\"FIRN_DELETE\\", \\"FIRN_POSITION\\", \\"FIRN_OLD_1\\"\\n        )\\n    SELECT * FROM (\\n        WITH LANDED AS (\\n            SELECT L.FIRN_FILE_NAME, L.FIRN_FILE_TIME, L.FIRN_LOADED_AT, L.FIRN_FILE_ROW,\\n                COALESCE(L.FIRN_FILE_KEY, L.FIRN_FILE_TIME::VARCHAR) AS FIRN_FILE_KEY,\\n                L.\\"FIRN_RECORD\\", L.FIRN_TRUNCATE_AT\\n            FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STREAM\\" AS L\\n        ), UNWRAPPED AS (\\n            SELECT *,\\n                COALESCE(FIRN_RECORD['payload'], FIRN_RECORD) AS FIRN_EVENT\\n            FROM LANDED\\n        ), TOLD AS (\\n            SELECT *,\\n                UPPER(FIRN_EVENT['op']::VARCHAR) AS FIRN_OP\\n            FROM UNWRAPPED\\n        ), KINDS AS (\\n            -- Insert, update, delete, truncate or skip; and a text that sorts as the changes do.\\n            SELECT *,\\n                CASE\\n                    WHEN FIRN_TRUNCATE_AT IS NOT NULL THEN 'T'\\n                    WHEN STRIP_NULL_VALUE(FIRN_EVENT) IS NULL THEN 'S'\\n                    WHEN FIRN_OP IN ('C', 'R') THEN 'I'\\n                    WHEN FIRN_OP IN ('U') THEN 'U'\\n                    WHEN FIRN_OP IN ('D') THEN 'D'\\n                    WHEN FIRN_OP IN ('T') THEN 'T'\\n                    WHEN FIRN_OP IN ('M') THEN 'S'\\n                END AS FIRN_KIND,\\n                COALESCE(FIRN_TRUNCATE_AT, IFF(FIRN_EVENT['op']::VARCHAR = 'r' OR FIRN_EVENT['source']['snapshot']::VARCHAR IN ('true', 'last'), '0', COALESCE(\\n                    -- SQL Server\\n                    UPPER(FIRN_EVENT['source']['commit_lsn']::VARCHAR || '.' || FIRN_EVENT['source']['change_lsn']::VARCHAR)\\n                        || COALESCE(IFF(REGEXP_LIKE(FIRN_EVENT['source']['event_serial_no']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['event_serial_no']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['event_serial_no']::VARCHAR, '0'), NULL), ''),\\n                    -- MySQL\\n                    IFF(REGEXP_LIKE(REGEXP_SUBSTR(FIRN_EVENT['source']['file']::VARCHAR, '[0-9]+$'), '[0-9]+'),\\n                        LPAD(LENGTH(LTRIM(REGEXP_SUBSTR(FIRN_EVENT['source']['file']::VARCHAR, '[0-9]+$'), '0'))::VARCHAR, 8, '0') || ':' || LTRIM(REGEXP_SUBSTR(FIRN_EVENT['source']['file']::VARCHAR, '[0-9]+$'), '0'), NULL)\\n                        || IFF(REGEXP_LIKE(FIRN_EVENT['source']['pos']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['pos']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['pos']::VARCHAR, '0'), NULL)\\n                        || COALESCE(IFF(REGEXP_LIKE(FIRN_EVENT['source']['row']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['row']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['row']::VARCHAR, '0'), NULL), ''),\\n                    -- Oracle\\n                    COALESCE(IFF(REGEXP_LIKE(FIRN_EVENT['source']['commit_scn']::VARCHAR, '[0-9]+'),\\n                        LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['commit_scn']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['commit_scn']::VARCHAR, '0'), NULL), IFF(REGEXP_LIKE(FIRN_EVENT['source']['scn']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['scn']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['scn']::VARCHAR, '0'), NULL))\\n                        || IFF(REGEXP_LIKE(FIRN_EVENT['source']['scn']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['scn']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['scn']::VARCHAR, '0'), NULL)\\n                        || COALESCE(UPPER(TRIM(FIRN_EVENT['source']['rs_id']::VARCHAR)), '')\\n                        || COALESCE(IFF(REGEXP_LIKE(FIRN_EVENT['source']['ssn']::VARCHAR, '[0-9]+'),\\n                            LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['ssn']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['ssn']::VARCHAR, '0'), NULL), ''),\\n                    -- PostgreSQL\\n                    IFF(REGEXP_LIKE(FIRN_EVENT['source']['lsn']::VARCHAR, '[0-9]+'),\\n                        LPAD(LENGTH(LTRIM(FIRN_EVENT['source']['lsn']::VARCHAR, '0'))::VARCHAR, 8, '0') || ':' || LTRIM(FIRN_EVENT['source']['lsn']::VARCHAR, '0'), NULL)))) AS FIRN_POSITION\\n            FROM TOLD\\n        ), IMAGES AS (\\n            SELECT *,\\n                AS_OBJECT(IFF(FIRN_KIND = 'D', FIRN_EVENT['before'], FIRN_EVENT['after'])) AS FIRN_ROW,\\n                AS_OBJECT(FIRN_EVENT['before']) AS FIRN_BEFORE\\n            FROM KINDS\\n        ), FIELDS AS (\\n            SELECT *,\\n                GET_IGNORE_CASE(FIRN_ROW, 'ID') AS \\"FIRN_RAW_ID\\",\\n                GET_IGNORE_CASE(FIRN_ROW, 'V') AS \\"FIRN_RAW_V\\",\\n                GET_IGNORE_CASE(FIRN_BEFORE, 'ID') AS \\"FIRN_RAW_FIRN_OLD_1\\"\\n            FROM IMAGES\\n        ), DESCRIBED AS (\\n            SELECT *,\\n                FILTER(FIRN_RECORD['schema']['fields']::ARRAY, F -> F['field']::VARCHAR IN ('before', 'after'))[0]['fields']::ARRAY AS FIRN_SCHEMA\\n            FROM FIELDS\\n        ), DECLARED AS (\\n            -- Only the schema has a time's unit and a decimal's scale.\\n            SELECT *,\\n                FILTER(FIRN_SCHEMA, F -> UPPER(F['field']::VARCHAR) = 'ID')[0] AS \\"FIRN_TYPE_ID\\",\\n                FILTER(FIRN_SCHEMA, F -> UPPER(F['field']::VARCHAR) = 'ID')[0] AS \\"FIRN_TYPE_FIRN_OLD_1\\"\\n            FROM DESCRIBED\\n        ), ENCODED AS (\\n            SELECT *,\\n                HEX_ENCODE(CASE\\n                    WHEN IS_OBJECT(\\"FIRN_RAW_ID\\")\\n                        THEN COALESCE(AS_BINARY(\\"FIRN_RAW_ID\\"['value']), TRY_TO_BINARY(\\"FIRN_RAW_ID\\"['value']::VARCHAR, 'BASE64'))\\n                    WHEN IS_VARCHAR(\\"FIRN_RAW_ID\\") AND \\"FIRN_TYPE_ID\\"['name']::VARCHAR = 'org.apache.kafka.connect.data.Decimal'\\n                        THEN TRY_TO_BINARY(\\"FIRN_RAW_ID\\"::VARCHAR, 'BASE64')\\n                END) AS \\"FIRN_HEX_ID\\",\\n                TRY_TO_NUMBER(COALESCE(\\"FIRN_RAW_ID\\"['scale'], \\"FIRN_TYPE_ID\\"['parameters']['scale'])::VARCHAR) AS \\"FIRN_SCALE_ID\\",\\n                HEX_ENCODE(CASE\\n                    WHEN IS_OBJECT(\\"FIRN_RAW_FIRN_OLD_1\\")\\n                        THEN COALESCE(AS_BINARY(\\"FIRN_RAW_FIRN_OLD_1\\"['value']), TRY_TO_BINARY(\\"FIRN_RAW_FIRN_OLD_1\\"['value']::VARCHAR, 'BASE64'))\\n                    WHEN IS_VARCHAR(\\"FIRN_RAW_FIRN_OLD_1\\") AND \\"FIRN_TYPE_FIRN_OLD_1\\"['name']::VARCHAR = 'org.apache.kafka.connect.data.Decimal'\\n                        THEN TRY_TO_BINARY(\\"FIRN_RAW_FIRN_OLD_1\\"::VARCHAR, 'BASE64')\\n                END) AS \\"FIRN_HEX_FIRN_OLD_1\\",\\n                TRY_TO_NUMBER(COALESCE(\\"FIRN_RAW_FIRN_OLD_1\\"['scale'], \\"FIRN_TYPE_FIRN_OLD_1\\"['parameters']['scale'])::VARCHAR) AS \\"FIRN_SCALE_FIRN_OLD_1\\"\\n            FROM DECLARED\\n        ), DECODED AS (\\n            -- A decimal's bytes are its unscaled value, in two's complement.\\n            SELECT *,\\n                IFF(\\"FIRN_HEX_ID\\" IS NULL, \\"FIRN_RAW_ID\\"::VARCHAR, IFF(\\"FIRN_HEX_ID\\" < '8', '0', '-0') || LTRIM(INSERT(LPAD(\\n                    IFF(\\"FIRN_HEX_ID\\" < '8', TRY_TO_NUMBER(\\"FIRN_HEX_ID\\", 'XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX'),\\n                        NULLIF(TRY_TO_NUMBER(TRANSLATE(\\"FIRN_HEX_ID\\", '0123456789ABCDEF', 'FEDCBA9876543210'), 'XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX'),\\n                            99999999999999999999999999999999999999) + 1\\n                    )::VARCHAR, 99, '0'), IFF(\\"FIRN_SCALE_ID\\" BETWEEN 0 AND 99, 100 - \\"FIRN_SCALE_ID\\", NULL), 0, '.'), '0') || '0') AS \\"FIRN_NUMERAL_ID\\",\\n                IFF(\\"FIRN_HEX_FIRN_OLD_1\\" IS NULL, \\"FIRN_RAW_FIRN_OLD_1\\"::VARCHAR, IFF(\\"FIRN_HEX_FIRN_OLD_1\\" < '8', '0', '-0') || LTRIM(INSERT(LPAD(\\n                    IFF(\\"FIRN_HEX_FIRN_OLD_1\\" < '8', TRY_TO_NUMBER(\\"FIRN_HEX_FIRN_OLD_1\\", 'XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX'),\\n                        NULLIF(TRY_TO_NUMBER(TRANSLATE(\\"FIRN_HEX_FIRN_OLD_1\\", '0123456789ABCDEF', 'FEDCBA9876543210'), 'XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX'),\\n                            99999999999999999999999999999999999999) + 1\\n                    )::VARCHAR, 99, '0'), IFF(\\"FIRN_SCALE_FIRN_OLD_1\\" BETWEEN 0 AND 99, 100 - \\"FIRN_SCALE_FIRN_OLD_1\\", NULL), 0, '.'), '0') || '0') AS \\"FIRN_NUMERAL_FIRN_OLD_1\\"\\n            FROM ENCODED\\n        ), TYPED AS (\\n            -- A value that does not fit gives NULL.\\n            SELECT *,\\n                IFF(REGEXP_LIKE(\\"FIRN_NUMERAL_ID\\", '[^.eE]*([.]0*)?')\\n                    OR (\\"FIRN_NUMERAL_ID\\" ILIKE '%e%' AND MOD(TRY_TO_DOUBLE(\\"FIRN_NUMERAL_ID\\"), 1) = 0),\\n                    TRY_TO_NUMBER(\\"FIRN_NUMERAL_ID\\", 38, 0), NULL) AS \\"ID\\",\\n                IFF(FIRN_KIND = 'D', NULL, TRY_CAST(\\"FIRN_RAW_V\\"::VARCHAR AS VARCHAR)) AS \\"V\\",\\n                (\\"FIRN_RAW_V\\" IS NOT NULL AND COALESCE(\\"FIRN_RAW_V\\"::VARCHAR NOT IN (\\n                    '__debezium_unavailable_value', 'X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==',\\n                    '5F5F646562657A69756D5F756E617661696C61626C655F76616C7565',\\n                    '[\\"__debezium_unavailable_value\\"]',\\n                    '{\\"__debezium_unavailable_value\\":\\"__debezium_unavailable_value\\"}',\\n                    '[95,95,100,101,98,101,122,105,117,109,95,117,110,97,118,97,105,108,97,98,108,101,95,118,97,108,117,101]'), TRUE)) AS \\"FIRN_SENT_V\\",\\n                IFF(REGEXP_LIKE(\\"FIRN_NUMERAL_FIRN_OLD_1\\", '[^.eE]*([.]0*)?')\\n                    OR (\\"FIRN_NUMERAL_FIRN_OLD_1\\" ILIKE '%e%' AND MOD(TRY_TO_DOUBLE(\\"FIRN_NUMERAL_FIRN_OLD_1\\"), 1) = 0),\\n                    TRY_TO_NUMBER(\\"FIRN_NUMERAL_FIRN_OLD_1\\", 38, 0), NULL) AS \\"FIRN_OLD_1\\"\\n            FROM DECODED\\n        ), JUDGED AS (\\n            SELECT *,\\n                CASE\\n                    WHEN FIRN_KIND = 'S' THEN NULL\\n                    WHEN FIRN_KIND IS NULL\\n                        THEN OBJECT_CONSTRUCT('reason', 'the kind of change is missing or unknown')\\n                    WHEN FIRN_POSITION IS NULL\\n                        THEN OBJECT_CONSTRUCT('reason', 'the change''s position is missing, or is not a whole number')\\n                    WHEN FIRN_KIND = 'T' THEN NULL\\n                    WHEN NOT (STRIP_NULL_VALUE(\\"FIRN_RAW_ID\\") IS NOT NULL)\\n                        THEN OBJECT_CONSTRUCT('column', 'ID', 'reason', 'the key is missing')\\n                    WHEN \\"ID\\" IS NULL AND STRIP_NULL_VALUE(\\"FIRN_RAW_ID\\") IS NOT NULL\\n                        THEN OBJECT_CONSTRUCT('column', 'ID', 'reason', 'the value does not fit NUMBER(38,0); if it is a base64 decimal with no schema and of this scale, set the column''s format to base64')\\n                    WHEN FIRN_KIND = 'D' THEN NULL\\n                    WHEN \\"FIRN_SENT_V\\" AND \\"V\\" IS NULL AND STRIP_NULL_VALUE(\\"FIRN_RAW_V\\") IS NOT NULL\\n                        THEN OBJECT_CONSTRUCT('column', 'V', 'reason', 'the value does not fit VARCHAR')\\n                END AS FIRN_PROBLEM,\\n                (FIRN_KIND = 'U'\\n                    AND \\"FIRN_OLD_1\\" IS NOT NULL\\n                    AND (\\"FIRN_OLD_1\\" IS DISTINCT FROM \\"ID\\")) AS FIRN_MOVED\\n            FROM TYPED\\n        ), ARRIVED AS (\\n            SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD\\n            FROM LANDED AS S\\n            GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME\\n        ), APPLIED AS (\\n            SELECT FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW\\n            FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n            WHERE LEDGER = '0720d6e5e218c8cd' AND GENERATION = 1 AND STATE = 'APPLIED'\\n                AND FILE_NAME IN (SELECT FIRN_FILE_NAME FROM ARRIVED)\\n            -- Of the versions written in one second, an earlier one that comes back is new.\\n            QUALIFY LOADED_AT = MAX(LOADED_AT) OVER (PARTITION BY FILE_NAME, FILE_TIME)\\n        ), LOADS AS (\\n            -- All the pieces of a file get the load time of the first.\\n            SELECT S.FIRN_FILE_NAME AS FILE_NAME, S.FIRN_FILE_KEY AS FILE_KEY, S.FIRN_FILE_TIME AS FILE_TIME,\\n                COALESCE(MAX(F.LOADED_AT), MAX(S.LAST_LOAD)) AS LOADED_AT\\n            FROM ARRIVED AS S\\n            LEFT JOIN APPLIED AS F\\n                ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n                    AND F.FILE_TIME = S.FIRN_FILE_TIME\\n            GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME\\n        )\\n        -- Each row once, unless an earlier load of it was applied.\\n        SELECT '0720d6e5e218c8cd' AS FIRN_LEDGER, 1 AS FIRN_GENERATION,\\n            :run_id AS FIRN_RUN, :run_started AS FIRN_STARTED_AT,\\n            S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.FIRN_FILE_ROW,\\n            S.FIRN_PROBLEM['column']::VARCHAR AS FIRN_COLUMN,\\n            S.FIRN_PROBLEM['reason']::VARCHAR AS FIRN_REASON,\\n            IFF(S.FIRN_PROBLEM IS NOT NULL, S.FIRN_RECORD, NULL) AS FIRN_CONTENT,\\n            V.LOADED_AT AS FIRN_LOADED_AT, S.FIRN_KIND, S.FIRN_POSITION,\\n            S.FIRN_MOVED, 'D' AS FIRN_DELETE, S.\\"ID\\", S.\\"V\\", S.\\"FIRN_SENT_V\\",\\n            S.\\"FIRN_OLD_1\\"\\n        FROM JUDGED AS S\\n        INNER JOIN LOADS AS V\\n            ON V.FILE_NAME = S.FIRN_FILE_NAME AND V.FILE_KEY = S.FIRN_FILE_KEY\\n                AND V.FILE_TIME = S.FIRN_FILE_TIME\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n                AND F.FILE_TIME = S.FIRN_FILE_TIME\\n            AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n            AND S.FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW\\n        WHERE F.FILE_NAME IS NULL\\n        QUALIFY ROW_NUMBER() OVER (\\n            PARTITION BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.FIRN_FILE_ROW\\n            ORDER BY S.FIRN_LOADED_AT DESC) = 1\\n    ) AS SORTED;\\n\\n    -- Record what became of every row, as ranges of row numbers, since a file can land in pieces.\\n    -- A range stays within one block of 10,000 rows, so that looking a row up is a join on equality.\\n    INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\" (\\n        LEDGER, GENERATION, RUN, FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW, STATE\\n    )\\n    WITH LANDED AS (\\n        SELECT L.FIRN_FILE_NAME, L.FIRN_FILE_TIME, L.FIRN_LOADED_AT, L.FIRN_FILE_ROW,\\n            COALESCE(L.FIRN_FILE_KEY, L.FIRN_FILE_TIME::VARCHAR) AS FIRN_FILE_KEY\\n        FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_STREAM\\" AS L\\n    ), ARRIVED AS (\\n        SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD\\n        FROM LANDED AS S\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME\\n    ), APPLIED AS (\\n        SELECT FILE_NAME, FILE_KEY, FILE_TIME, LOADED_AT, FIRST_ROW, LAST_ROW\\n        FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n        WHERE LEDGER = '0720d6e5e218c8cd' AND GENERATION = 1 AND STATE = 'APPLIED'\\n            AND FILE_NAME IN (SELECT FIRN_FILE_NAME FROM ARRIVED)\\n        -- Of the versions written in one second, an earlier one that comes back is new.\\n        QUALIFY LOADED_AT = MAX(LOADED_AT) OVER (PARTITION BY FILE_NAME, FILE_TIME)\\n    ), LOADS AS (\\n        -- All the pieces of a file get the load time of the first.\\n        SELECT S.FIRN_FILE_NAME AS FILE_NAME, S.FIRN_FILE_KEY AS FILE_KEY, S.FIRN_FILE_TIME AS FILE_TIME,\\n            COALESCE(MAX(F.LOADED_AT), MAX(S.LAST_LOAD)) AS LOADED_AT\\n        FROM ARRIVED AS S\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n                AND F.FILE_TIME = S.FIRN_FILE_TIME\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME\\n    ), JUDGED AS (\\n        SELECT S.*,\\n            CASE\\n                WHEN F.FILE_NAME IS NOT NULL THEN 'REPEATED'\\n                WHEN R.FILE_NAME IS NOT NULL THEN 'REJECTED'\\n                ELSE 'APPLIED'\\n            END AS VERDICT\\n        FROM LANDED AS S\\n        LEFT JOIN APPLIED AS F\\n            ON F.FILE_NAME = S.FIRN_FILE_NAME AND F.FILE_KEY = S.FIRN_FILE_KEY\\n                AND F.FILE_TIME = S.FIRN_FILE_TIME\\n            AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n            AND S.FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW\\n        LEFT JOIN \\"DEMO\\".\\"CORE\\".\\"FIRN_REJECTS\\" AS R\\n            ON R.RUN = :run_id AND R.FILE_ROW = S.FIRN_FILE_ROW\\n            AND R.FILE_NAME = S.FIRN_FILE_NAME AND R.FILE_KEY = S.FIRN_FILE_KEY\\n                AND R.FILE_TIME = S.FIRN_FILE_TIME\\n    ), NUMBERED AS (\\n        -- Row number less rank is the same all along an unbroken range.\\n        SELECT S.*, S.FIRN_FILE_ROW - DENSE_RANK() OVER (\\n            PARTITION BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.VERDICT\\n            ORDER BY S.FIRN_FILE_ROW) AS STRETCH\\n        FROM JUDGED AS S\\n    ), RANGES AS (\\n        SELECT S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.VERDICT,\\n            MAX(S.FIRN_FILE_TIME) AS LAST_TIME, MAX(S.FIRN_LOADED_AT) AS LAST_LOAD,\\n            MIN(S.FIRN_FILE_ROW) AS LOWEST, MAX(S.FIRN_FILE_ROW) AS HIGHEST\\n        FROM NUMBERED AS S\\n        GROUP BY S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.FIRN_FILE_TIME, S.VERDICT,\\n            S.STRETCH, S.FIRN_FILE_ROW - MOD(S.FIRN_FILE_ROW, 10000)\\n    )\\n    SELECT '0720d6e5e218c8cd', 1, :run_id, S.FIRN_FILE_NAME, S.FIRN_FILE_KEY, S.LAST_TIME,\\n        IFF(S.VERDICT = 'APPLIED', V.LOADED_AT, S.LAST_LOAD), S.LOWEST, S.HIGHEST, S.VERDICT\\n    FROM RANGES AS S\\n    INNER JOIN LOADS AS V\\n        ON V.FILE_NAME = S.FIRN_FILE_NAME AND V.FILE_KEY = S.FIRN_FILE_KEY\\n            AND V.FILE_TIME = S.FIRN_FILE_TIME;\\n\\n    SELECT COALESCE(SUM(IFF(STATE = 'APPLIED', LAST_ROW - FIRST_ROW + 1, 0)), 0),\\n        COALESCE(SUM(IFF(STATE = 'REJECTED', LAST_ROW - FIRST_ROW + 1, 0)), 0)\\n    INTO :rows_accepted, :rows_rejected\\n    FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n    WHERE RUN = :run_id;\\n\\n    MERGE INTO \\"DEMO\\".\\"CORE\\".\\"ORDERS\\" AS T USING (\\n        WITH TRUNCATION AS (\\n            SELECT FIRN_RUN, FIRN_POSITION, FIRN_FILE_TIME, FIRN_FILE_NAME, FIRN_LOADED_AT, FIRN_FILE_ROW\\n            FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\"\\n            WHERE FIRN_KIND = 'T'\\n            QUALIFY ROW_NUMBER() OVER (ORDER BY FIRN_POSITION DESC, FIRN_FILE_TIME DESC, FIRN_FILE_NAME DESC,\\n            FIRN_LOADED_AT DESC, FIRN_FILE_ROW DESC) = 1\\n        ), TOUCHED AS (\\n            -- A truncate that is new in this run touches every key.\\n            SELECT DISTINCT \\"ID\\" FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" WHERE FIRN_RUN = :run_id AND FIRN_KIND <> 'T'\\n            UNION\\n            SELECT \\"ID\\" FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS\\" CROSS JOIN TRUNCATION WHERE TRUNCATION.FIRN_RUN = :run_id\\n        ), HISTORY AS (\\n            -- For each of those the whole log decides, so a late file cannot undo a newer one.\\n            SELECT C.\\"ID\\",\\n            FIRN_POSITION, FIRN_FILE_TIME, FIRN_FILE_NAME, FIRN_LOADED_AT, FIRN_FILE_ROW,\\n            FIRN_KIND, C.\\"V\\", (\\"FIRN_SENT_V\\" OR FIRN_KIND = 'D') AS \\"FIRN_SENT_V\\"\\n            FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" AS C\\n            INNER JOIN TOUCHED AS K ON C.\\"ID\\" = K.\\"ID\\"\\n            WHERE C.FIRN_KIND <> 'T'\\n            UNION ALL\\n            -- The newest truncate is a delete of each key at its place in the order.\\n            SELECT \\"ID\\", FIRN_POSITION, FIRN_FILE_TIME, FIRN_FILE_NAME, FIRN_LOADED_AT, FIRN_FILE_ROW,\\n                'D', NULL, TRUE\\n            FROM TOUCHED CROSS JOIN TRUNCATION\\n        ), NUMBERED AS (\\n            -- Age 1 is the newest change of its key.\\n            SELECT *,\\n                ROW_NUMBER() OVER (\\n                    PARTITION BY \\"ID\\"\\n                    ORDER BY FIRN_POSITION DESC, FIRN_FILE_TIME DESC, FIRN_FILE_NAME DESC,\\n                    FIRN_LOADED_AT DESC, FIRN_FILE_ROW DESC) AS FIRN_AGE\\n            FROM HISTORY\\n        )\\n        -- Each column takes the newest change that sent it, whether or not MIN_BY skips NULL values.\\n        SELECT \\"ID\\",\\n            MIN_BY(FIRN_KIND, FIRN_AGE) = 'D' AS FIRN_GONE,\\n            IFF(MIN_BY(N.\\"V\\" IS NULL, IFF(N.\\"FIRN_SENT_V\\", FIRN_AGE, NULL)), NULL,\\n                MIN_BY(N.\\"V\\", IFF(N.\\"FIRN_SENT_V\\", FIRN_AGE, NULL))) AS \\"V\\",\\n            COUNT(IFF(N.\\"FIRN_SENT_V\\", FIRN_AGE, NULL)) > 0 AS \\"FIRN_SENT_V\\"\\n        FROM NUMBERED AS N\\n        GROUP BY \\"ID\\"\\n    ) AS S ON T.\\"ID\\" = S.\\"ID\\"\\n    WHEN MATCHED AND (S.FIRN_GONE) THEN DELETE\\n    WHEN MATCHED AND (\\n        (S.\\"FIRN_SENT_V\\" AND T.\\"V\\" IS DISTINCT FROM S.\\"V\\")\\n    ) THEN UPDATE SET\\n        \\"V\\" = IFF(S.\\"FIRN_SENT_V\\", S.\\"V\\", T.\\"V\\")\\n    WHEN NOT MATCHED AND NOT S.FIRN_GONE THEN INSERT (\\n        \\"ID\\", \\"V\\"\\n    ) VALUES (\\n        S.\\"ID\\", S.\\"V\\"\\n    );\\n    SELECT \\"number of rows inserted\\", \\"number of rows updated\\", \\"number of rows deleted\\"\\n    INTO :rows_inserted, :rows_updated, :rows_deleted\\n    FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()));\\n\\n    SELECT GREATEST(:rows_accepted - COUNT(*), 0),\\n        GREATEST(COUNT(*) - :rows_inserted - :rows_updated - :rows_deleted, 0)\\n    INTO :rows_folded, :rows_unchanged\\n    FROM (SELECT DISTINCT \\"ID\\" FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" WHERE FIRN_RUN = :run_id AND FIRN_KIND <> 'T') AS TOUCHED;\\n\\n    SELECT COUNT(*) INTO :rows_incomplete\\n    FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\"\\n    WHERE FIRN_RUN = :run_id AND FIRN_KIND = 'I' AND NOT (\\n        \\"FIRN_SENT_V\\"\\n    );\\n\\n    IF (rows_read > 0) THEN\\n        -- Upkeep is due after a while, or when half of the log is new.\\n        SELECT COALESCE(MAX(LAST_TIDIED) < DATEADD(SECOND, -86400, CURRENT_TIMESTAMP()), TRUE)\\n            OR 2 * (:rows_read + COALESCE(SUM(IFF(FINISHED_AT > LAST_TIDIED, ROWS_READ, 0)), 0))\\n                > (SELECT COUNT(*) FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\")\\n        INTO :run_tidies\\n        FROM (\\n            SELECT FINISHED_AT, ROWS_READ, MAX(IFF(TIDIED, FINISHED_AT, NULL)) OVER () AS LAST_TIDIED\\n            FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\"\\n            WHERE LEDGER = '0720d6e5e218c8cd' AND GENERATION = 1\\n        ) AS EARLIER;\\n        IF (run_tidies) THEN\\n            -- Landed rows go once they are old, and the ledger has them.\\n            DELETE FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING\\" USING \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\" AS F\\n            WHERE FIRN_LOADED_AT < DATEADD(SECOND, -2592000, CURRENT_TIMESTAMP()) AND FIRN_FILE_ROW > 0\\n                AND F.LEDGER = '0720d6e5e218c8cd' AND F.GENERATION = 1\\n                AND F.FILE_NAME = FIRN_FILE_NAME AND F.FILE_TIME >= FIRN_FILE_TIME\\n                AND F.FILE_KEY = COALESCE(FIRN_FILE_KEY, FIRN_FILE_TIME::VARCHAR)\\n                AND F.FIRST_ROW - MOD(F.FIRST_ROW, 10000) = FIRN_FILE_ROW - MOD(FIRN_FILE_ROW, 10000)\\n                AND FIRN_FILE_ROW BETWEEN F.FIRST_ROW AND F.LAST_ROW;\\n            \\n            -- A change that is the newest neither for its key nor for any column can never matter again.\\n            DELETE FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\"\\n            WHERE FIRN_POSITION < (SELECT MAX(FIRN_POSITION) FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" WHERE FIRN_KIND = 'T');\\n            DELETE FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\" USING (\\n                SELECT FIRN_FILE_NAME AS FILE_NAME, FIRN_FILE_KEY AS FILE_KEY, FIRN_FILE_TIME AS FILE_TIME,\\n                    FIRN_LOADED_AT AS LOADED_AT, FIRN_FILE_ROW AS FILE_ROW, FIRN_KIND AS KIND\\n                FROM (\\n                    SELECT *,\\n                        ROW_NUMBER() OVER (\\n                            PARTITION BY \\"ID\\"\\n                            ORDER BY FIRN_POSITION DESC, FIRN_FILE_TIME DESC, FIRN_FILE_NAME DESC,\\n                            FIRN_LOADED_AT DESC, FIRN_FILE_ROW DESC) AS FIRN_AGE\\n                    FROM \\"DEMO\\".\\"CORE\\".\\"ORDERS_LANDING_CHANGES\\"\\n                    WHERE FIRN_KIND <> 'T'\\n                ) AS NUMBERED\\n                QUALIFY FIRN_AGE > 1\\n                    AND FIRN_AGE IS DISTINCT FROM MIN(IFF((\\"FIRN_SENT_V\\" OR FIRN_KIND = 'D'), FIRN_AGE, NULL)) OVER (PARTITION BY \\"ID\\")\\n            ) AS SPENT\\n            WHERE FIRN_FILE_NAME = SPENT.FILE_NAME AND FIRN_FILE_KEY = SPENT.FILE_KEY\\n                AND FIRN_FILE_TIME = SPENT.FILE_TIME AND FIRN_LOADED_AT = SPENT.LOADED_AT\\n                AND FIRN_FILE_ROW = SPENT.FILE_ROW AND FIRN_KIND = SPENT.KIND;\\n        END IF;\\n    END IF;\\n\\n    IF (rows_read > 0 OR run_warning IS NOT NULL) THEN\\n        INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\" (\\n            LEDGER, GENERATION, RUN, PIPELINE, STARTED_AT, FINISHED_AT, FILE_COUNT, ROWS_READ,\\n            ROWS_INSERTED, ROWS_UPDATED, ROWS_DELETED, ROWS_UNCHANGED, ROWS_FOLDED,\\n            ROWS_REPEATED, ROWS_INCOMPLETE, ROWS_REJECTED, TIDIED, WARNING_MESSAGE\\n        )\\n        SELECT '0720d6e5e218c8cd', 1, :run_id, 'orders', :run_started, CURRENT_TIMESTAMP(),\\n            COUNT(DISTINCT FILE_NAME), :rows_read,\\n            :rows_inserted, :rows_updated, :rows_deleted, :rows_unchanged, :rows_folded,\\n            :rows_read - :rows_accepted - :rows_rejected, :rows_incomplete, :rows_rejected,\\n            :run_tidies, :run_warning\\n        FROM \\"DEMO\\".\\"CORE\\".\\"FIRN_FILES\\"\\n        WHERE RUN = :run_id;\\n    END IF;\\n    COMMIT;\\nEXCEPTION\\n    WHEN OTHER THEN\\n        -- The rows stay unread, for the next run.\\n        run_error := COALESCE(run_error, SQLERRM);\\n        ROLLBACK;\\n        INSERT INTO \\"DEMO\\".\\"CORE\\".\\"FIRN_RUNS\\" (\\n            LEDGER, GENERATION, RUN, PIPELINE, STARTED_AT, FINISHED_AT, ERROR_MESSAGE\\n        )\\n        SELECT '0720d6e5e218c8cd', 1, :run_id, 'orders', :run_started, CURRENT_TIMESTAMP(),\\n            :run_error;\\n        RAISE;\\nEND;\\n$$","reason":"Apply new rows to the target, in one transaction a run.","risk":null,"state":"succeeded"}]	{"state":"running","revision":1,"files":{"listed":0,"excluded":0,"loaded":0,"failed":0,"failed_files":[]}}	\N	2027-01-01 06:52:38.949443+00	2027-01-01 06:52:38.956148+00	2027-01-01 06:52:39.163653+00
32f80149-afe2-4ecf-afc4-aa3b3afb5d05	10	run	ice-orders	4	1	{}	admin	bb858bb4-ffbe-4985-b5b2-33e2143fbc4c	succeeded	{}	[]	{"id":"cc3d3c27-4c0d-418d-a856-b67e925a9954","state":"succeeded","started_at":"2027-01-01T06:52:40.879Z","finished_at":"2027-01-01T06:52:41.125Z","rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	\N	2027-01-01 06:52:40.872675+00	2027-01-01 06:52:40.878224+00	2027-01-01 06:52:41.21949+00
1a4f8609-df0e-465d-bb73-47fe702825b8	11	publish	visits	1	2	{}	admin	ef547d14-1cef-4572-874f-d30987efd24b	queued	{}	[]	\N	\N	2027-01-01 06:52:42.134704+00	\N	\N
9dee3275-39ee-4022-9700-bd679ad33223	12	run	ice-visits	2	1	{}	admin	c7920e03-eacf-492d-a95f-0fb40fe66df1	queued	{}	[]	\N	\N	2027-01-01 06:52:42.152068+00	\N	\N
\.
COPY public.outcomes (job, subject, outcome, total) FROM stdin;
delivery	hook	delivered	5
operation	start	succeeded	4
operation	run	succeeded	6
\.
COPY public.pipelines (id, name, revision, definition, labels, published_revision, resting_state, failed, deletion, connection, memo, status, scope, ledger, since, alarmed, runs_expired_ms) FROM stdin;
4	ice-orders	1	{"name":"ice-orders","source":{"url":"s3://lake/in/ice-orders/","connection":"lake","format":{"type":"json"},"load_history":true},"target":{"connection":"ice","table":"core.ice_orders","columns":[{"name":"ID","type":"LONG"},{"name":"V","type":"VARCHAR"}]},"task":{"interval":"manual"},"operation":{"type":"merge","keys":["ID"],"cdc":"debezium"}}	{}	1	running	f	\N	ice	{"since":1798786360573,"contract":{"/target/table":"\\"core\\".\\"ice_orders\\"","/source/format/type":"json","/operation/type":"merge","/operation/keys":["ID"],"/operation/order_by":[],"/operation/cdc":{"format":"debezium","position":[],"partial":true},"/operation/delete_missing":false,"/operation/snapshot":"run"},"columns":[{"name":"ID","type":"NUMBER(19,0)"},{"name":"V","type":"VARCHAR"}],"generation":1,"ledger":"87b89a3d-67c5-4bf0-b433-31b1fea2bead","mask":[],"unused":[],"started_at":1798786360593,"status":{"metadata_location":"s3://lake/tables/core/ice_orders/metadata/00003-39179b0b-5860-40ff-9d25-aed167e7201c.metadata.json"},"swept_at":1798786360806}	{"objects":{"target":"core.ice_orders"},"columns":[{"name":"ID","type":"NUMBER(19,0)"},{"name":"V","type":"VARCHAR"}]}	"core"."*"	87b89a3d-67c5-4bf0-b433-31b1fea2bead	1798786360573	t	0
1	visits	2	{"name":"visits","labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/","storage_integration":"LAKE_INT","format":{"type":"csv"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.VISITS","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"},{"name":"NOTE","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"append"},"notifications":[{"channel":"hook","events":["*"]}]}	{"team": "web"}	1	running	f	\N	sandbox	{"objects":{"target":"DEMO.CORE.VISITS","landing":"DEMO.CORE.VISITS_LANDING","file_format":"DEMO.CORE.VISITS_LANDING_FORMAT","stage":"DEMO.CORE.VISITS_LANDING_STAGE","stream":"DEMO.CORE.VISITS_LANDING_STREAM","pipe":"DEMO.CORE.VISITS_LANDING_PIPE","task":"DEMO.CORE.VISITS_LANDING_TASK"},"since":1798786357531,"started_at":1798786357531,"caught_up":true,"columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}],"ledger":"14eb9f553308d926","generation":1,"unused":[],"published":true,"imprint":{"of":["14eb9f553308d926",1],"file_format":{"TYPE":"CSV","COMPRESSION":"AUTO","TRIM_SPACE":false,"REPLACE_INVALID_CHARACTERS":false,"NULL_IF":[],"DATE_FORMAT":"AUTO","TIME_FORMAT":"AUTO","TIMESTAMP_FORMAT":"AUTO","BINARY_FORMAT":"HEX","FILE_EXTENSION":null,"MULTI_LINE":true,"SKIP_BYTE_ORDER_MARK":true,"RECORD_DELIMITER":"\\n","FIELD_DELIMITER":",","PARSE_HEADER":true,"SKIP_HEADER":0,"SKIP_BLANK_LINES":true,"ESCAPE":"NONE","ESCAPE_UNENCLOSED_FIELD":"NONE","FIELD_OPTIONALLY_ENCLOSED_BY":"\\"","ERROR_ON_COLUMN_COUNT_MISMATCH":false,"EMPTY_FIELD_AS_NULL":true,"ENCODING":"UTF8","created_on":"9b952be743396a09","comment":"16a6edb2cc9e4daa"},"stage":{"created_on":"a014f0405770633d","comment":"cb59d835bf48af7d","url":"4fcb7b680e5bb0d0","storage_integration":"dfc86325ba2e123c"},"pipe":{"created_on":"fa67bf5463361e37","comment":"a49e8822caf072dd","definition":"daef457d8790c7f6"},"landing":{"created_on":"8393c7270fe6cc85"},"files":{"created_on":"cb7f3bee9aac1be9"},"stream":{"created_on":"9e66b31094afded4","comment":"3dd6a5f6241a4770"},"task":{"created_on":"71f83d3a21f81992","comment":"41bace96bbf1215a","definition":"505cd9a9c45e3944","condition":"e3b0c44298fc1c14","schedule":"e3b0c44298fc1c14","warehouse":"c75185a322240e85"},"target":{"created_on":"a8f5a233cb23bd5b"}}}	{"objects":{"target":"DEMO.CORE.VISITS","landing":"DEMO.CORE.VISITS_LANDING","file_format":"DEMO.CORE.VISITS_LANDING_FORMAT","stage":"DEMO.CORE.VISITS_LANDING_STAGE","stream":"DEMO.CORE.VISITS_LANDING_STREAM","pipe":"DEMO.CORE.VISITS_LANDING_PIPE","task":"DEMO.CORE.VISITS_LANDING_TASK"},"columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}],"notification_channel":"arn:aws:sqs:us-east-1:210987654321:sf-snowpipe-sandbox"}	DEMO.CORE.FIRN_RUNS	14eb9f553308d926	1798786357531	f	0
3	orders	1	{"name":"orders","source":{"url":"s3://lake/in/orders/","connection":"lake","storage_integration":"LAKE_INT","format":{"type":"json"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"merge","keys":["ID"],"cdc":"debezium"}}	{}	1	running	f	\N	sandbox	{"objects":{"target":"DEMO.CORE.ORDERS","landing":"DEMO.CORE.ORDERS_LANDING","changes":"DEMO.CORE.ORDERS_LANDING_CHANGES","file_format":"DEMO.CORE.ORDERS_LANDING_FORMAT","stage":"DEMO.CORE.ORDERS_LANDING_STAGE","stream":"DEMO.CORE.ORDERS_LANDING_STREAM","pipe":"DEMO.CORE.ORDERS_LANDING_PIPE","task":"DEMO.CORE.ORDERS_LANDING_TASK"},"since":1798786359031,"started_at":1798786359031,"caught_up":true,"columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}],"ledger":"0720d6e5e218c8cd","generation":1,"unused":[],"published":true,"imprint":{"of":["0720d6e5e218c8cd",1],"file_format":{"TYPE":"JSON","COMPRESSION":"AUTO","TRIM_SPACE":false,"REPLACE_INVALID_CHARACTERS":false,"NULL_IF":[],"DATE_FORMAT":"AUTO","TIME_FORMAT":"AUTO","TIMESTAMP_FORMAT":"AUTO","BINARY_FORMAT":"HEX","FILE_EXTENSION":null,"MULTI_LINE":true,"SKIP_BYTE_ORDER_MARK":true,"ALLOW_DUPLICATE":false,"STRIP_OUTER_ARRAY":true,"STRIP_NULL_VALUES":false,"IGNORE_UTF8_ERRORS":false,"created_on":"c6ea15f656918269","comment":"43c746321fdf9dc7"},"stage":{"created_on":"d6fedf2c5edef7c8","comment":"9d731566cfb8d35a","url":"3247dac4ef073362","storage_integration":"dfc86325ba2e123c"},"pipe":{"created_on":"3ba1c5f87e3495c0","comment":"6f812387a27e2708","definition":"951a9cac0e1beb08"},"landing":{"created_on":"627888e17cdbea8a"},"files":{"created_on":"cb7f3bee9aac1be9"},"stream":{"created_on":"14681e2b78440dae","comment":"352f1ee773ad9e7d"},"task":{"created_on":"6f43c86fe2ec9335","comment":"e2903f4f57dbaab6","definition":"f62649851121f985","condition":"e3b0c44298fc1c14","schedule":"e3b0c44298fc1c14","warehouse":"c75185a322240e85"},"changes":{"created_on":"aee4f2924d52e0ef"},"target":{"created_on":"aed40a98f4df6533"}}}	{"objects":{"target":"DEMO.CORE.ORDERS","landing":"DEMO.CORE.ORDERS_LANDING","changes":"DEMO.CORE.ORDERS_LANDING_CHANGES","file_format":"DEMO.CORE.ORDERS_LANDING_FORMAT","stage":"DEMO.CORE.ORDERS_LANDING_STAGE","stream":"DEMO.CORE.ORDERS_LANDING_STREAM","pipe":"DEMO.CORE.ORDERS_LANDING_PIPE","task":"DEMO.CORE.ORDERS_LANDING_TASK"},"columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}],"notification_channel":"arn:aws:sqs:us-east-1:210987654321:sf-snowpipe-sandbox"}	DEMO.CORE.FIRN_RUNS	0720d6e5e218c8cd	1798786359031	t	0
2	ice-visits	1	{"name":"ice-visits","source":{"url":"s3://lake/in/ice-visits/","connection":"lake","format":{"type":"csv"},"load_history":true},"target":{"connection":"ice","table":"core.ice_visits","columns":[{"name":"ID","type":"LONG"},{"name":"V","type":"VARCHAR"}]},"task":{"interval":"manual"},"operation":{"type":"append"}}	{}	1	running	f	\N	ice	{"since":1798786358590,"contract":{"/target/table":"\\"core\\".\\"ice_visits\\"","/source/format/type":"csv","/operation/type":"append","/operation/keys":[],"/operation/order_by":[],"/operation/cdc":null,"/operation/delete_missing":false,"/operation/snapshot":"run"},"columns":[{"name":"ID","type":"NUMBER(19,0)"},{"name":"V","type":"VARCHAR"}],"generation":1,"ledger":"2248752b-9af6-4212-bbdb-d54ae39ed7bd","mask":[],"unused":[],"started_at":1798786358635,"status":{"metadata_location":"s3://lake/tables/core/ice_visits/metadata/00002-7717084a-fcaa-4f91-8403-0cb3c0cb78ae.metadata.json"},"swept_at":1798786358907}	{"objects":{"target":"core.ice_visits"},"columns":[{"name":"ID","type":"NUMBER(19,0)"},{"name":"V","type":"VARCHAR"}]}	"core"."*"	2248752b-9af6-4212-bbdb-d54ae39ed7bd	1798786358590	t	0
6	draft	1	{"name":"draft","source":{"url":"s3://lake/in/draft/","storage_integration":"LAKE_INT","format":{"type":"csv"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.DRAFT","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"append"},"notifications":[{"channel":"hook","events":["*"]}]}	{}	\N	draft	f	\N	\N	{}	{}	\N	\N	\N	f	0
\.
COPY public.replays (actor, key, reply, expires_at) FROM stdin;
admin	kept	+S+w9RYR/zZ4kHExsyyMWw3UxLsdnWokjn/V+D3y+uA3YhtGGsoG4F058ni+lqPcRMFNnkrf+TAG9rpP6JN2WD+BGrdRmfXA3kdOs1pmVDt8APX1PZddT6HJAldOEj36hvfFdvdTQQeS0jDFDGI44jfn9E3Zr8o6OaidwUeGLVlGyHhIWq2tJQh+QNQ718j/2DrSVEPPL5jd81oikZNpWo1UPttM0MuPOKPZbOU4B/kjct1a3xf9iLTc18ER9RumVL0PueV+aJEO3xcI20EhTDGFcs/FNkqclbxIKUXX93SJDFIzpaP8l7enbXo6qKVEq0NdEbAcP+mspCsFyGELlQo3/b+DMfALHflqqNMQb+iZPGOhK0iOIdTqtOc3gnj8AWpuOG+ma7HFlUCj	infinity
\.
COPY public.resources (kind, name, version, document, secrets, created_at, updated_at) FROM stdin;
connection	sandbox	1	{"name":"sandbox","type":"snowflake","account":"SANDBOX-LOCAL","user":"ADMIN","warehouse":"LOAD_WH","url":"http://{{snowflake}}","max_concurrency":8,"history_interval":"1s"}	i8TThv09tM8sXl4TBu3b6m29+LMFGqyWhEce5h2sEdzz89gsphtjztjpnokJME6XgLyW7+oYa+q1hl0siXfzoYDVuC/NaWr+a3VHU2xMON5H/6HgBNJ8g0zAjlTiW8P0K6gZ6hUaHAM=	2027-01-01 06:52:37.268062+00	2027-01-01 06:52:37.268062+00
connection	lake	2	{"name":"lake","type":"s3","region":"us-east-1","endpoint":"http://{{aws}}"}	2l7ox0uBNKd0k3jJICbV+x4xRGj6CXkPIPeDD+QR46J/xDi8NCO3HPt2kZyCnRk0zat/bTp6uheJ2Rrx0lsUZUBUbodYShzNA/tMqRj9Wc6ns2WfvupHEZXoD1yzdL2PFeW5bYJs4uXDw9w/RpE5gwEJOEEsc5KFa3yB3+u/Rn1sTpQ=	2027-01-01 06:52:37.348461+00	2027-01-01 06:52:37.348461+00
connection	ice	4	{"name":"ice","type":"iceberg","catalog":"local","warehouse":"s3://lake/tables","storage":"lake"}	LXQQm/WkokHpsBN3NYtymFXd6gRcaXCUIo4aSZGK	2027-01-01 06:52:37.364994+00	2027-01-01 06:52:37.364994+00
channel	hook	5	{"name":"hook","type":"webhook","url":"http://{{webhook}}/hook"}	pia4hq5P5rL02mOKYVpBZU3lioWlmeSBb2ePRybsetcWNADhYzTdmBC8Br4jFxiT7S5LmEWqXkeGZVunWA3bqE87umX9QfxeYmA1WJ+kVBXA75U8vOB1GVHf7g==	2027-01-01 06:52:37.375052+00	2027-01-01 06:52:37.375052+00
\.
COPY public.revisions (pipeline_id, revision, definition, actor, created_at) FROM stdin;
1	1	{"name":"visits","labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/","storage_integration":"LAKE_INT","format":{"type":"csv"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.VISITS","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"append"},"notifications":[{"channel":"hook","events":["*"]}]}	admin	2027-01-01 06:52:37.382449+00
2	1	{"name":"ice-visits","source":{"url":"s3://lake/in/ice-visits/","connection":"lake","format":{"type":"csv"},"load_history":true},"target":{"connection":"ice","table":"core.ice_visits","columns":[{"name":"ID","type":"LONG"},{"name":"V","type":"VARCHAR"}]},"task":{"interval":"manual"},"operation":{"type":"append"}}	admin	2027-01-01 06:52:37.395109+00
3	1	{"name":"orders","source":{"url":"s3://lake/in/orders/","connection":"lake","storage_integration":"LAKE_INT","format":{"type":"json"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.ORDERS","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"merge","keys":["ID"],"cdc":"debezium"}}	admin	2027-01-01 06:52:37.415105+00
4	1	{"name":"ice-orders","source":{"url":"s3://lake/in/ice-orders/","connection":"lake","format":{"type":"json"},"load_history":true},"target":{"connection":"ice","table":"core.ice_orders","columns":[{"name":"ID","type":"LONG"},{"name":"V","type":"VARCHAR"}]},"task":{"interval":"manual"},"operation":{"type":"merge","keys":["ID"],"cdc":"debezium"}}	admin	2027-01-01 06:52:37.426404+00
1	2	{"name":"visits","labels":{"team":"web"},"source":{"url":"s3://lake/in/visits/","storage_integration":"LAKE_INT","format":{"type":"csv"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.VISITS","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"},{"name":"NOTE","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"append"},"notifications":[{"channel":"hook","events":["*"]}]}	admin	2027-01-01 06:52:42.112064+00
6	1	{"name":"draft","source":{"url":"s3://lake/in/draft/","storage_integration":"LAKE_INT","format":{"type":"csv"},"load_history":true},"load":"pipe","target":{"connection":"sandbox","table":"DEMO.CORE.DRAFT","columns":[{"name":"ID","type":"NUMBER(38,0)"},{"name":"V","type":"VARCHAR"}]},"task":{"warehouse":"LOAD_WH","interval":"manual"},"operation":{"type":"append"},"notifications":[{"channel":"hook","events":["*"]}]}	admin	2027-01-01 06:52:42.155659+00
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
ca296e50-b2a3-4c00-aacd-5a044e8f2236	1	1	1798786357960	{"id":"ca296e50-b2a3-4c00-aacd-5a044e8f2236","state":"succeeded","started_at":"2027-01-01T06:52:37.960Z","finished_at":"2027-01-01T06:52:38.375Z","rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	2027-01-01 06:52:38.52476+00
ffe28692-26bb-4abf-8841-23974e0eb8ee	2	2	1798786358703	{"id":"ffe28692-26bb-4abf-8841-23974e0eb8ee","state":"succeeded","started_at":"2027-01-01T06:52:38.703Z","finished_at":"2027-01-01T06:52:38.877Z","rows":{"read":3,"inserted":2,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	2027-01-01 06:52:38.927667+00
4ef92068-3b8f-4df5-9ba8-a5ef0725c2dc	4	3	1798786359350	{"id":"4ef92068-3b8f-4df5-9ba8-a5ef0725c2dc","state":"succeeded","started_at":"2027-01-01T06:52:39.350Z","finished_at":"2027-01-01T06:52:39.825Z","rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1}	2027-01-01 06:52:39.872472+00
612de5eb-d510-4dc0-95b4-4ed4af40b7ee	7	3	1798786359962	{"id":"612de5eb-d510-4dc0-95b4-4ed4af40b7ee","state":"succeeded","started_at":"2027-01-01T06:52:39.962Z","finished_at":"2027-01-01T06:52:40.435Z","rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	2027-01-01 06:52:40.538721+00
8d9ba1ae-049b-4646-81e7-39d338c63ad3	8	4	1798786360613	{"id":"8d9ba1ae-049b-4646-81e7-39d338c63ad3","state":"succeeded","started_at":"2027-01-01T06:52:40.613Z","finished_at":"2027-01-01T06:52:40.774Z","rows":{"read":8,"inserted":8,"updated":0,"deleted":0,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":0},"files":1}	2027-01-01 06:52:40.844921+00
cc3d3c27-4c0d-418d-a856-b67e925a9954	13	4	1798786360879	{"id":"cc3d3c27-4c0d-418d-a856-b67e925a9954","state":"succeeded","started_at":"2027-01-01T06:52:40.879Z","finished_at":"2027-01-01T06:52:41.125Z","rows":{"read":3,"inserted":0,"updated":1,"deleted":1,"unchanged":0,"folded":0,"repeated":0,"incomplete":0,"rejected":1},"files":1}	2027-01-01 06:52:41.21949+00
\.
COPY public.surveys (pipeline_id, basis, turn, operation, due_at, checked_at, arrived_at, notes) FROM stdin;
1	14eb9f553308d926 1 s3://lake/in/visits/	3	\N	2027-01-01 06:53:41.510849+00	2027-01-01 06:52:41.500849+00	2027-01-01 06:52:38+00	{"catching_up":false,"landings":"3 1798786357000 0","runs":"5 3","traced_at":1798786361500,"unheard":0}
2	2248752b-9af6-4212-bbdb-d54ae39ed7bd 1 s3://lake/in/ice-visits/ {"type":"csv"}	2	\N	2027-01-01 06:53:41.574186+00	2027-01-01 06:52:41.564186+00	2027-01-01 06:52:38.714912+00	{"landings":"s3://lake/tables/core/ice_visits/data/_firn/2248752b-9af6-4212-bbdb-d54ae39ed7bd/state-8f234b43-c523-4682-8919-503c3ba62338","runs":"s3://lake/tables/core/ice_visits/data/_firn/2248752b-9af6-4212-bbdb-d54ae39ed7bd/state-8f234b43-c523-4682-8919-503c3ba62338","traced_at":1798786361562,"shapes":{"revision":1,"files":[{"version":"1798786358000 91a81991214612a645357a23f133eed3 a.csv","path":"a.csv","fields":[["ID","ID","VARCHAR",null],["V","V","VARCHAR",null]],"state":"applied_with_rejects"}]},"catching_up":false}
3	0720d6e5e218c8cd 1 s3://lake/in/orders/	3	\N	2027-01-01 06:53:41.850376+00	2027-01-01 06:52:41.830376+00	2027-01-01 06:52:40+00	{"landings":"11 1798786359000 0","runs":"5 3","traced_at":1798786361829,"unheard":0,"shapes":{"revision":1,"files":[{"version":"1798786359000 2d47757c13e82a97d72b579c75a86d51 b.json","path":"b.json","fields":[["ID","ID","VARCHAR",null],["V","V","VARCHAR",null]],"state":"applied_with_rejects"},{"version":"1798786359000 6aa1041a424343faec32e333fa6b26c8 a.json","path":"a.json","state":"applied"}]},"catching_up":false}
4	87b89a3d-67c5-4bf0-b433-31b1fea2bead 1 s3://lake/in/ice-orders/ {"type":"json"}	1	\N	2027-01-01 06:53:41.929125+00	2027-01-01 06:52:41.909125+00	2027-01-01 06:52:41.853824+00	{"landings":"s3://lake/tables/core/ice_orders/data/_firn/87b89a3d-67c5-4bf0-b433-31b1fea2bead/state-3711a263-6757-4b1e-a05c-39812970a38c","runs":"s3://lake/tables/core/ice_orders/data/_firn/87b89a3d-67c5-4bf0-b433-31b1fea2bead/state-3711a263-6757-4b1e-a05c-39812970a38c","traced_at":1798786361892,"shapes":{"revision":1,"files":[{"version":"1798786360000 2d47757c13e82a97d72b579c75a86d51 b.json","path":"b.json","fields":[["ID","ID","VARCHAR",null],["V","V","VARCHAR",null]],"state":"applied_with_rejects"},{"version":"1798786360000 6aa1041a424343faec32e333fa6b26c8 a.json","path":"a.json","state":"applied"}]},"catching_up":false}
\.
COPY public.table_pointers (warehouse, name, metadata_url) FROM stdin;
s3://lake/tables/	"core"."ice_visits"	s3://lake/tables/core/ice_visits/metadata/00002-7717084a-fcaa-4f91-8403-0cb3c0cb78ae.metadata.json
s3://lake/tables/	"core"."ice_orders"	s3://lake/tables/core/ice_orders/metadata/00003-39179b0b-5860-40ff-9d25-aed167e7201c.metadata.json
\.
COPY public.timers (pipeline_id, id, ticked_at) FROM stdin;
2	31afc4c0-ed64-404e-ab0f-520cc3f5facd	2027-01-01 06:52:38.635626+00
4	b2c895bb-1acd-4f20-a6a5-31363c8401f0	2027-01-01 06:52:40.593332+00
\.
COPY public.tokens (name, role, sha256, created_at) FROM stdin;
admin	admin	e6080e41451f91b70a72012b0c4f30f4ba7c96d3a2a478c669efdf249214ad83	2027-01-01 06:52:37.205576+00
reader	viewer	e1e1850156085783736dd88bbbf24795b08bd3fba9cf83a42461bb9e745f32f0	2027-01-01 06:52:42.164558+00
\.
COPY public.watches (id, connection, scope, cursor, surveyor) FROM stdin;
98e728ab-a9b0-4de5-9991-63cdee6c65f9	ice	"core"."*"	{"watch.checked_at":1798786358669}	7c217783-5e0f-4622-a915-e40b60e8c773
ca24533d-af48-4a00-855f-35ef74b8f5f5	sandbox	DEMO.CORE.FIRN_RUNS	{"watch.checked_at":1798786357745,"round":1,"from":1798785760435,"rows":3,"read_at":1798786361140}	8fb32ed5-5609-4e04-b386-c67766378e9f
\.
SELECT pg_catalog.setval('public.audit_seq_seq', 25, true);
SELECT pg_catalog.setval('public.deliveries_seq_seq', 7, true);
SELECT pg_catalog.setval('public.events_seq_seq', 60, true);
SELECT pg_catalog.setval('public.job_claims', 39, true);
SELECT pg_catalog.setval('public.jobs_id_seq', 25, true);
SELECT pg_catalog.setval('public.operations_seq_seq', 12, true);
SELECT pg_catalog.setval('public.pipelines_id_seq', 6, true);
SELECT pg_catalog.setval('public.presences', 2, true);
SELECT pg_catalog.setval('public.resource_versions', 5, true);
SELECT pg_catalog.setval('public.runs_seq_seq', 13, true);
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
CREATE CONSTRAINT TRIGGER numbered_at_commit AFTER INSERT ON public.events DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.number_event();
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
ALTER TABLE ONLY public.surveys
    ADD CONSTRAINT surveys_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.timers
    ADD CONSTRAINT timers_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON DELETE CASCADE;
