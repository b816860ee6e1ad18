openapi: 3.1.0
info:
  title: firn
  version: 0.1.0
  summary: Keeps warehouse tables in step with files that arrive in a bucket.
  description: >-
    A body is read as JSON whatever its Content-Type, and may be up to 8 MB. An unknown field or
    query parameter is an error. Every reply has an X-Request-Id, which is also in the log. Each
    operation's x-role is the least role that may call it.
  license: {name: Apache-2.0, identifier: Apache-2.0}
security:
  - bearer: []

paths:
  /:
    get:
      operationId: getConsole
      summary: The console; 404 if the build left it out
      security: []
      responses:
        "200": {description: The page., content: {text/html: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Problem"}
  /console/{name}:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getConsoleFile
      summary: One of the console's files, whose names may change in any release
      security: []
      responses:
        "200":
          description: The file.
          content: {text/html: {}, text/javascript: {}, text/css: {}, image/svg+xml: {}}
        default: {$ref: "#/components/responses/Problem"}
  /healthz:
    get:
      operationId: getHealth
      summary: Whether the process is alive
      security: []
      responses:
        "200": {$ref: "#/components/responses/Health"}
        default: {$ref: "#/components/responses/Problem"}
  /readyz:
    get:
      operationId: getReadiness
      summary: Whether it can serve; 503 without Postgres, and while it drains
      security: []
      responses:
        "200": {$ref: "#/components/responses/Health"}
        default: {$ref: "#/components/responses/Problem"}
  /openapi.json:
    get:
      operationId: getOpenApi
      summary: This document
      security: []
      responses:
        "200": {$ref: "#/components/responses/Document"}
        default: {$ref: "#/components/responses/Problem"}
  /pipeline.schema.json:
    get:
      operationId: getPipelineSchema
      summary: The JSON Schema of a definition, for editors
      security: []
      responses:
        "200":
          description: The schema.
          content: {application/json: {schema: {type: object, required: [$schema, $defs]}}}
        default: {$ref: "#/components/responses/Problem"}
  /metrics:
    get:
      operationId: getMetrics
      summary: The queue, the work done and each pipeline, for Prometheus
      security: []
      responses:
        "200":
          description: Prometheus's text format.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}

  /v1/connections:
    get:
      operationId: listConnections
      summary: List connections by name
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: type, in: query, schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Connections"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: createConnection
      summary: Create a connection
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {$ref: "#/components/requestBodies/Connection"}
      responses:
        "201": {$ref: "#/components/responses/Connection"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/connections/{name}:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getConnection
      summary: Read a connection, without its secrets
      x-role: viewer
      responses:
        "200": {$ref: "#/components/responses/Connection"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: putConnection
      summary: Create or replace a connection; a secret that is left out is kept
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody: {$ref: "#/components/requestBodies/Connection"}
      responses:
        "200": {$ref: "#/components/responses/Connection"}
        "201": {$ref: "#/components/responses/Connection"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteConnection
      summary: Delete a connection; 409 while it is in use
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Problem"}
  /v1/connections/{name}/test:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: testConnection
      summary: Sign in with a connection
      x-role: operator
      responses:
        "200": {$ref: "#/components/responses/Tested"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/connections/{name}/infer:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: inferColumns
      summary: Tell the format and columns of a file, or of a folder's newest files
      x-role: operator
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/InferenceInput"}}}
      responses:
        "200":
          description: What the files hold.
          content: {application/json: {schema: {$ref: "#/components/schemas/Inference"}}}
        default: {$ref: "#/components/responses/Problem"}

  /v1/connections/{name}/warehouses:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: browseWarehouses
      summary: List the warehouses that the role can see
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: A page, in order of name.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {items: {items: {$ref: "#/components/schemas/Warehouse"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/connections/{name}/databases:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: browseDatabases
      summary: List the databases that the role can see
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: A page, in order of name.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {items: {items: {$ref: "#/components/schemas/Named"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/connections/{name}/schemas:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: browseSchemas
      summary: List a database's schemas
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: database, in: query, description: As in SQL. Snowflake requires it., schema: {type: string}}
      responses:
        "200":
          description: A page, in order of name.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {items: {items: {$ref: "#/components/schemas/Named"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/connections/{name}/tables:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: browseTables
      summary: List a schema's tables with their columns, up to 25 a page
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: database, in: query, description: As in SQL. Snowflake requires it., schema: {type: string}}
        - {name: schema, in: query, required: true, description: As in SQL., schema: {type: string}}
        - {name: name, in: query, description: Only this table., schema: {type: string}}
      responses:
        "200":
          description: A page, in order of name.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {items: {items: {$ref: "#/components/schemas/Table"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/connections/{name}/storage-integrations:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: browseStorageIntegrations
      summary: List storage integrations, up to 25 a page
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: url, in: query, description: A folder; each item says whether it `allows` it., schema: {type: string}}
      responses:
        "200":
          description: A page, in order of name.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {items: {items: {$ref: "#/components/schemas/StorageIntegration"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/connections/{name}/files:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: browseFiles
      summary: List one level of a bucket
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: url, in: query, description: A folder. Without it the buckets are listed., schema: {type: string}}
      responses:
        "200":
          description: A page, in order of name.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {items: {items: {$ref: "#/components/schemas/Entry"}}}
        default: {$ref: "#/components/responses/Problem"}

  /v1/channels:
    get:
      operationId: listChannels
      summary: List channels by name
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: type, in: query, schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Channels"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: createChannel
      summary: Create a channel
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {$ref: "#/components/requestBodies/Channel"}
      responses:
        "201": {$ref: "#/components/responses/Channel"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/channels/{name}:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getChannel
      summary: Read a channel, without its secrets
      x-role: viewer
      responses:
        "200": {$ref: "#/components/responses/Channel"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: putChannel
      summary: Create or replace a channel; a secret that is left out is kept
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody: {$ref: "#/components/requestBodies/Channel"}
      responses:
        "200": {$ref: "#/components/responses/Channel"}
        "201": {$ref: "#/components/responses/Channel"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteChannel
      summary: Delete a channel; 409 while it is in use
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Problem"}
  /v1/channels/{name}/test:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: testChannel
      summary: Send a firn.channel.test event to a channel
      x-role: operator
      responses:
        "200": {$ref: "#/components/responses/Tested"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/pipelines:
    get:
      operationId: listPipelines
      summary: List pipelines by name
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: state, in: query, schema: {$ref: "#/components/schemas/State"}}
        - {name: health, in: query, schema: {$ref: "#/components/schemas/Health"}}
        - $ref: "#/components/parameters/label"
      responses:
        "200": {$ref: "#/components/responses/Pipelines"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: createPipeline
      summary: Create a pipeline, as a draft
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {$ref: "#/components/requestBodies/Definition"}
      responses:
        "201": {$ref: "#/components/responses/Pipeline"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getPipeline
      summary: Read a pipeline and its status
      x-role: viewer
      responses:
        "200": {$ref: "#/components/responses/Pipeline"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: putPipeline
      summary: Create a pipeline or save a new revision
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody: {$ref: "#/components/requestBodies/Definition"}
      responses:
        "200": {$ref: "#/components/responses/Pipeline"}
        "201": {$ref: "#/components/responses/Pipeline"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      operationId: patchPipeline
      summary: Save a new revision from a JSON merge patch
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody: {$ref: "#/components/requestBodies/Patch"}
      responses:
        "200": {$ref: "#/components/responses/Pipeline"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deletePipeline
      summary: Remove the pipeline and the objects that hold no data
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/force"
        - $ref: "#/components/parameters/keepObjects"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/publish:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: publishPipeline
      summary: Bring the objects to the latest revision; a running pipeline stays running
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/start:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: startPipeline
      summary: Publish the latest revision, and resume the pipe and the task
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/stop:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: stopPipeline
      summary: Pause the pipe and the task
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/run:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: runPipeline
      summary: Apply what has landed
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/backfill:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: backfillPipeline
      summary: Load files by name, whatever their age
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              description: A file is chosen if it meets all that is given. With nothing, all that are due.
              additionalProperties: false
              properties:
                paths: {$ref: "#/components/schemas/Texts"}
                prefix: {type: string}
                since: {type: string, format: date-time, description: Modified at or after.}
                until: {type: string, format: date-time, description: Modified before.}
                dry_run: {type: boolean, default: false}
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/repair:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: repairPipeline
      summary: Bring the objects back to the published revision, and catch up on files
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/rebuild:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: rebuildPipeline
      summary: Start over under the latest revision, from the files that are still there
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [confirm]
              additionalProperties: false
              properties:
                confirm: {type: string, description: The pipeline's name.}
                discard_rows: {type: boolean, description: Go ahead though rows are lost.}
                keep_target:
                  type: boolean
                  description: Keep the rows, and apply only the files that are not yet applied.
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/check:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: checkPipeline
      summary: Try each right and link of the latest revision, and change nothing
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/setup:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getSetup
      summary: The grants, storage integration and bucket rule that the latest revision needs
      x-role: operator
      responses:
        "200":
          description: What an admin must do.
          content: {application/json: {schema: {$ref: "#/components/schemas/Setup"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/revisions:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: listRevisions
      summary: List revisions, newest first
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": {$ref: "#/components/responses/Revisions"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/diagnosis:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getDiagnosis
      summary: Look now at each link from bucket to target, and name the first broken one
      x-role: viewer
      responses:
        "200":
          description: What was found, also when Snowflake could not be asked.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Diagnosis"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/runs:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: listRuns
      summary: List runs, newest first
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: state, in: query, schema: {enum: [succeeded, failed]}}
        - name: since
          in: query
          description: Started in this second or later.
          schema: {type: string, format: date-time}
        - name: until
          in: query
          description: Started before this second.
          schema: {type: string, format: date-time}
        - {name: has_rejects, in: query, schema: {type: boolean}}
      responses:
        "200": {$ref: "#/components/responses/Runs"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/files:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: listFiles
      summary: Say what has become of each file of the source, in order of path
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: state, in: query, schema: {$ref: "#/components/schemas/FileState"}}
        - {name: path, in: query, description: "One file, even if it is gone.", schema: {type: string}}
        - {name: prefix, in: query, schema: {type: string}}
        - {name: gone, in: query, description: Those that have left the source., schema: {type: boolean}}
      responses:
        "200":
          description: A page of files.
          content: {application/json: {schema: {$ref: "#/components/schemas/Files"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/rejects:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: listRejects
      summary: Read rejected rows from the warehouse, newest first
      description: Each page is a billed query, unless no pipeline of the landing schema has any.
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: path, in: query, description: Below the source folder., schema: {type: string}}
        - {name: run, in: query, schema: {type: string}}
        - {name: column, in: query, description: In any letter case., schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Rejects"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/pipelines/{name}/files/{path}:
    parameters:
      - $ref: "#/components/parameters/name"
      - name: path
        in: path
        required: true
        description: Below the source folder. It may hold slashes, plain or encoded.
        schema: {type: string}
    put:
      operationId: uploadFile
      summary: Stream a file into the source folder, and perhaps run
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/ifMatch"
        - name: run
          in: query
          description: Load the file, run, and answer with that operation.
          schema: {type: boolean}
        - name: truncate
          in: query
          description: Counts as a truncate just before or after the file's positions.
          schema: {enum: [before, after]}
      requestBody:
        content: {application/octet-stream: {}}
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "201": {$ref: "#/components/responses/Upload"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/plan:
    post:
      operationId: plan
      summary: The steps that publishing would take; stores and changes nothing
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/offline"
      requestBody: {$ref: "#/components/requestBodies/Fleet"}
      responses:
        "200": {$ref: "#/components/responses/Plan"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/fleet:
    get:
      operationId: listFleet
      summary: List each pipeline's state, health, lag and recent runs, by name
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - name: name
          in: query
          description: Only this pipeline. May be given up to 100 times.
          schema: {type: array, items: {$ref: "#/components/schemas/Name"}}
      responses:
        "200":
          description: A page of summaries.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {items: {items: {$ref: "#/components/schemas/Summary"}}}
        default: {$ref: "#/components/responses/Problem"}

  /v1/drafts/validate:
    post:
      operationId: validateDraft
      summary: List what is wrong with a definition, however unfinished; asks no warehouse
      x-role: operator
      requestBody: {$ref: "#/components/requestBodies/Definition"}
      responses:
        "200":
          description: The faults, as a 422 would list them. None if the fields are valid.
          content:
            application/json:
              schema:
                type: object
                required: [errors]
                additionalProperties: false
                properties:
                  errors: {type: array, items: {$ref: "#/components/schemas/FieldError"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/drafts/setup:
    post:
      operationId: getDraftSetup
      summary: The grants, storage integration and bucket rule that a definition would need
      x-role: operator
      requestBody: {$ref: "#/components/requestBodies/Definition"}
      responses:
        "200":
          description: What an admin must do.
          content: {application/json: {schema: {$ref: "#/components/schemas/Setup"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/drafts/messages:
    post:
      operationId: sampleDraftMessages
      summary: A sample message for each of a definition's notifications; sends nothing
      x-role: operator
      requestBody: {$ref: "#/components/requestBodies/Definition"}
      responses:
        "200":
          description: In the order of `notifications`. Counts and error texts are made up.
          content:
            application/json:
              schema:
                type: object
                required: [messages]
                additionalProperties: false
                properties:
                  messages: {type: array, items: {$ref: "#/components/schemas/Event"}}
        default: {$ref: "#/components/responses/Problem"}

  /v1/operations:
    get:
      operationId: listOperations
      summary: List operations, newest first
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/pipeline"
        - {name: state, in: query, schema: {$ref: "#/components/schemas/OperationState"}}
        - {name: kind, in: query, schema: {$ref: "#/components/schemas/OperationKind"}}
      responses:
        "200": {$ref: "#/components/responses/Operations"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/operations/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getOperation
      summary: Read an operation, or with `wait` await its end
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/operations/{id}/cancel:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: cancelOperation
      summary: Cancel an operation; 409 if it has succeeded or failed
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "200": {$ref: "#/components/responses/Operation"}
        "202": {$ref: "#/components/responses/Accepted"}
        "424": {$ref: "#/components/responses/OperationFailed"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/events:
    get:
      operationId: listEvents
      summary: List events, oldest first, or stream them
      description: >-
        With `Accept: text/event-stream` the reply is a stream of server-sent events. It starts
        after Last-Event-ID, else after `cursor`, else now.
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/pipeline"
        - {name: type, in: query, schema: {type: string, examples: [run.failed]}}
        - {name: Last-Event-ID, in: header, schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Events"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/deliveries:
    get:
      operationId: listDeliveries
      summary: List deliveries, newest first
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/pipeline"
        - {name: channel, in: query, schema: {$ref: "#/components/schemas/Name"}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/DeliveryState"}}
      responses:
        "200": {$ref: "#/components/responses/Deliveries"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/deliveries/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getDelivery
      summary: Read a delivery
      x-role: viewer
      responses:
        "200": {$ref: "#/components/responses/Delivery"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/deliveries/{id}/retry:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: retryDelivery
      summary: Queue a failed delivery again
      x-role: operator
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "200": {$ref: "#/components/responses/Delivery"}
        default: {$ref: "#/components/responses/Problem"}

  /v1/me:
    get:
      operationId: getOwnToken
      summary: Read the name and role of the request's own token
      x-role: viewer
      responses:
        "200": {$ref: "#/components/responses/Token"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tokens:
    get:
      operationId: listTokens
      summary: List tokens by name
      x-role: viewer
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": {$ref: "#/components/responses/Tokens"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: createToken
      summary: Create a token, which is shown only in this reply
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {$ref: "#/components/requestBodies/Token"}
      responses:
        "201": {$ref: "#/components/responses/NewToken"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tokens/{name}:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getToken
      summary: Read a token's name and role
      x-role: viewer
      responses:
        "200": {$ref: "#/components/responses/Token"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteToken
      summary: Revoke a token; 409 for the last admin token
      x-role: admin
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Problem"}
  /v1/audit:
    get:
      operationId: listAudit
      summary: List who changed what, newest first
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - {name: actor, in: query, schema: {$ref: "#/components/schemas/Name"}}
        - {name: subject, in: query, description: Such as pipelines/orders., schema: {type: string}}
      responses:
        "200":
          description: A page of entries.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {items: {items: {$ref: "#/components/schemas/AuditEntry"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/master-key/rotate:
    post:
      operationId: rotateMasterKey
      summary: Encrypt every stored secret with FIRN_NEXT_MASTER_KEY; 409 if a replica lacks it
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "200":
          description: The old key is no longer needed.
          content:
            application/json:
              schema:
                type: object
                required: [resealed]
                additionalProperties: false
                properties: {resealed: {type: integer, description: How many records.}}
        default: {$ref: "#/components/responses/Problem"}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}

  parameters:
    name: {name: name, in: path, required: true, schema: {$ref: "#/components/schemas/Name"}}
    id: {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    pipeline: {name: pipeline, in: query, schema: {$ref: "#/components/schemas/Name"}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    cursor:
      name: cursor
      in: query
      description: The `next` of the page before.
      schema: {type: string}
    label:
      name: label
      in: query
      description: KEY=VALUE. If given several times, all must match.
      schema: {type: array, items: {type: string}}
    wait:
      name: wait
      in: query
      description: Seconds to wait for the end of the operation.
      schema: {type: integer, minimum: 0, maximum: 3600}
    force:
      name: force
      in: query
      description: Delete although rows are unapplied.
      schema: {type: boolean}
    keepObjects:
      name: keep_objects
      in: query
      description: Forget the pipeline without calling the warehouse. Its objects go on as they are.
      schema: {type: boolean}
    offline:
      name: offline
      in: query
      description: Assume an empty account, and use no connection.
      schema: {type: boolean}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: For a day, a repeat of the request gets the first reply and does nothing.
      schema: {type: string, minLength: 1, maxLength: 255}
    ifMatch:
      name: If-Match
      in: header
      description: An ETag of the resource; 412 if it has changed since.
      schema: {type: string}

  requestBodies:
    Connection:
      required: true
      content: {application/json: {schema: {$ref: "#/components/schemas/ConnectionInput"}}}
    Channel:
      required: true
      content: {application/json: {schema: {$ref: "#/components/schemas/ChannelInput"}}}
    Definition:
      required: true
      content: {application/json: {schema: {$ref: "#/components/schemas/PipelineInput"}}}
    Fleet:
      required: true
      content: {application/json: {schema: {$ref: "#/components/schemas/Fleet"}}}
    Token:
      required: true
      content: {application/json: {schema: {$ref: "#/components/schemas/TokenInput"}}}
    Patch:
      required: true
      content: {application/merge-patch+json: {schema: {type: object}}}

  responses:
    Problem:
      description: An RFC 9457 problem.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    OperationFailed:
      description: The operation that was waited for did not succeed.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Accepted:
      description: The operation is under way.
      headers: {Location: {schema: {type: string}}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Operation"}}}
    Health:
      description: All is well.
      content: {application/json: {schema: {$ref: "#/components/schemas/Service"}}}
    Document:
      description: An OpenAPI document.
      content: {application/json: {schema: {type: object}}}
    Tested:
      description: It works.
      content: {application/json: {schema: {$ref: "#/components/schemas/Tested"}}}
    Plan:
      description: The steps, for each pipeline.
      content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}
    Upload:
      description: The file is stored.
      headers: {ETag: {schema: {type: string}}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Upload"}}}
    NewToken:
      description: The token, with its secret.
      content: {application/json: {schema: {$ref: "#/components/schemas/NewToken"}}}
    Connection:
      description: The connection.
      headers: {ETag: {schema: {type: string}}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Connection"}}}
    Channel:
      description: The channel.
      headers: {ETag: {schema: {type: string}}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Channel"}}}
    Pipeline:
      description: The pipeline.
      headers: {ETag: {schema: {type: string}}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Pipeline"}}}
    Operation:
      description: The operation.
      content: {application/json: {schema: {$ref: "#/components/schemas/Operation"}}}
    Delivery:
      description: The delivery.
      content: {application/json: {schema: {$ref: "#/components/schemas/Delivery"}}}
    Token:
      description: The token.
      content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}
    Connections:
      description: A page of connections.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties: {items: {items: {$ref: "#/components/schemas/Connection"}}}
    Channels:
      description: A page of channels.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties: {items: {items: {$ref: "#/components/schemas/Channel"}}}
    Pipelines:
      description: A page of pipelines.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties: {items: {items: {$ref: "#/components/schemas/Pipeline"}}}
    Revisions:
      description: A page of revisions.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties: {items: {items: {$ref: "#/components/schemas/Revision"}}}
    Runs:
      description: A page of runs.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties: {items: {items: {$ref: "#/components/schemas/Run"}}}
    Rejects:
      description: A page of rejected rows.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties: {items: {items: {$ref: "#/components/schemas/Reject"}}}
    Operations:
      description: A page of operations.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties: {items: {items: {$ref: "#/components/schemas/Operation"}}}
    Events:
      description: A page of events, or their stream.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties: {items: {items: {$ref: "#/components/schemas/Event"}}}
        text/event-stream:
          schema: {type: string, description: "Each `data` is an Event, and each `id` a cursor."}
    Deliveries:
      description: A page of deliveries.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties: {items: {items: {$ref: "#/components/schemas/Delivery"}}}
    Tokens:
      description: A page of tokens.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties: {items: {items: {$ref: "#/components/schemas/Token"}}}

  schemas:
    Name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9._-]*$"}
    Id: {type: string, format: uuid}
    Time: {type: string, format: date-time, pattern: "Z$"}
    TimeOrNull: {type: [string, "null"], format: date-time, pattern: "Z$"}
    Count: {type: integer, minimum: 0}
    Texts: {type: array, items: {type: string}}
    TextOrTexts: {type: [array, string], items: {type: string}}
    Labels: {type: object, additionalProperties: {type: string}}

    Page:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array}
        next: {type: [string, "null"], description: "The next page's cursor, if there is one."}

    Problem:
      type: object
      required: [type, title, status, detail]
      additionalProperties: false
      properties:
        type: {type: string, pattern: "^urn:firn:problem:"}
        title: {type: string}
        status: {type: integer, minimum: 400, maximum: 599}
        detail: {type: string, description: What happened.}
        hint: {type: string, description: What to do about it.}
        code: {type: string, description: "The other service's own code."}
        operation: {$ref: "#/components/schemas/Operation"}
        errors: {type: array, minItems: 1, items: {$ref: "#/components/schemas/FieldError"}}
    FieldError:
      type: object
      required: [pointer, detail]
      additionalProperties: false
      properties:
        pointer: {type: string, description: "Into the body, or /query/NAME or /headers/NAME."}
        detail: {type: string}
        hint: {type: string}
    ProblemOrNull:
      oneOf: [{$ref: "#/components/schemas/Problem"}, {type: "null"}]

    Service:
      type: object
      required: [status, version]
      additionalProperties: false
      properties:
        status: {const: ok}
        version: {type: string}

    Tested:
      type: object
      description: The other members say what was seen, or which event was sent.
      required: [ok]
      properties:
        ok: {const: true}

    # Connections and channels. Replies are closed, so that one with a secret in it is not valid.

    Secret:
      writeOnly: true
      description: On a PUT, null removes the stored one.
      oneOf:
        - type: [string, "null"]
        - {type: object, required: [env], maxProperties: 1, properties: {env: {type: string}}}
        - {type: object, required: [file], maxProperties: 1, properties: {file: {type: string}}}
    Resource:
      type: object
      required: [type]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        description: {type: string}
        secrets:
          $ref: "#/components/schemas/Texts"
          readOnly: true
          description: The secrets that are set, such as `token` or `oauth2/client_secret`.
        created_at: {$ref: "#/components/schemas/Time", readOnly: true}
        updated_at: {$ref: "#/components/schemas/Time", readOnly: true}

    SnowflakeConnection:
      $ref: "#/components/schemas/Resource"
      required: [account, user]
      properties:
        type: {const: snowflake}
        account: {type: string, examples: [myorg-myaccount]}
        user: {type: string}
        role: {type: string}
        warehouse: {type: string, description: "For firn's own billed statements."}
        url: {type: string, description: "By default, the account's own."}
        max_concurrency: {type: integer, minimum: 1, maximum: 256, default: 8}
        history_interval: {type: string, default: 5m}
    S3Connection:
      $ref: "#/components/schemas/Resource"
      properties:
        type: {const: s3}
        region: {type: string, default: us-east-1}
        endpoint: {type: string, description: "By default, AWS's own."}
        credentials: {$ref: "#/components/schemas/Ambient"}
    GcsConnection:
      $ref: "#/components/schemas/Resource"
      properties:
        type: {const: gcs}
        endpoint: {type: string, description: "By default, Google's own."}
        credentials: {$ref: "#/components/schemas/Ambient"}
    IcebergConnection:
      $ref: "#/components/schemas/Resource"
      required: [catalog]
      properties:
        type: {const: iceberg}
        catalog: {enum: [local, rest]}
        warehouse:
          type: string
          description: >-
            For `local`, a folder's URL, by default `warehouse` in the first of FIRN_FILE_ROOTS.
            For `rest`, what the catalog calls it.
        storage: {$ref: "#/components/schemas/Name", description: For the tables' files.}
        state_url: {type: string, description: "A folder for side files. By default, each table's."}
        uri: {type: string, description: Of a `rest` catalog.}
        headers: {type: object, additionalProperties: {type: string}}
    Oauth2:
      type: object
      required: [client_id]
      properties:
        client_id: {type: string}
        scope: {type: string}
        token_url: {type: string, description: "By default, the catalog's own."}
    Google:
      type: object
      properties:
        endpoint: {type: string, description: "Of Cloud Storage. By default, Google's own."}
        credentials: {$ref: "#/components/schemas/Ambient"}
    KeyFile:
      writeOnly: true
      description: The JSON key file, as a secret or as it is.
      oneOf: [{$ref: "#/components/schemas/Secret"}, {type: object, required: [type]}]
    Ambient: {const: ambient, description: "Use the identity of firn's machine in place of a key."}
    Connection:
      required: [name, type, secrets, created_at, updated_at]
      unevaluatedProperties: false
      oneOf:
        - $ref: "#/components/schemas/SnowflakeConnection"
        - $ref: "#/components/schemas/S3Connection"
        - $ref: "#/components/schemas/GcsConnection"
        - $ref: "#/components/schemas/IcebergConnection"
          properties:
            oauth2: {$ref: "#/components/schemas/Oauth2", unevaluatedProperties: false}
            google: {$ref: "#/components/schemas/Google", unevaluatedProperties: false}
    ConnectionInput:
      unevaluatedProperties: false
      oneOf:
        - $ref: "#/components/schemas/SnowflakeConnection"
          properties:
            private_key: {$ref: "#/components/schemas/Secret"}
            passphrase: {$ref: "#/components/schemas/Secret"}
            token: {$ref: "#/components/schemas/Secret"}
        - $ref: "#/components/schemas/S3Connection"
          properties:
            access_key_id: {$ref: "#/components/schemas/Secret"}
            secret_access_key: {$ref: "#/components/schemas/Secret"}
            session_token: {$ref: "#/components/schemas/Secret"}
        - $ref: "#/components/schemas/GcsConnection"
          properties:
            service_account_key: {$ref: "#/components/schemas/KeyFile"}
        - $ref: "#/components/schemas/IcebergConnection"
          properties:
            token: {$ref: "#/components/schemas/Secret"}
            oauth2:
              $ref: "#/components/schemas/Oauth2"
              unevaluatedProperties: false
              properties:
                client_secret: {$ref: "#/components/schemas/Secret"}
            google:
              $ref: "#/components/schemas/Google"
              unevaluatedProperties: false
              properties:
                service_account_key: {$ref: "#/components/schemas/KeyFile"}

    Named:
      type: object
      required: [name]
      properties:
        name: {type: string, description: As a definition would write it.}
        comment: {type: string}
    Warehouse:
      $ref: "#/components/schemas/Named"
      required: [state, size]
      properties: {state: {type: [string, "null"]}, size: {type: [string, "null"]}}
    Table:
      $ref: "#/components/schemas/Named"
      required: [table, rows, columns]
      properties:
        table: {type: string, description: The whole name.}
        rows: {$ref: "#/components/schemas/Count"}
        columns:
          type: [array, "null"]
          description: Null if the role may not describe the table.
          items:
            type: object
            required: [name, type, nullable]
            properties: {name: {type: string}, type: {type: string}, nullable: {type: boolean}}
    StorageIntegration:
      $ref: "#/components/schemas/Named"
      required: [enabled, provider, allowed_locations, blocked_locations]
      properties:
        enabled: {type: boolean}
        provider: {type: [string, "null"], description: Null if the role may not use it.}
        allowed_locations: {$ref: "#/components/schemas/Texts"}
        blocked_locations: {$ref: "#/components/schemas/Texts"}
        allows: {type: boolean, description: Whether a stage could stand on `url`.}
    Entry:
      type: object
      required: [name, url, type, size, modified]
      properties:
        name: {type: string}
        url: {type: string, description: A folder's ends in a slash.}
        type: {enum: [folder, file]}
        size: {type: [integer, "null"]}
        modified: {$ref: "#/components/schemas/TimeOrNull"}
        etag: {type: [string, "null"], description: For an upload's If-Match.}

    SqsChannel:
      $ref: "#/components/schemas/Resource"
      required: [connection, queue_url]
      properties:
        type: {const: sqs}
        connection: {$ref: "#/components/schemas/Name"}
        queue_url: {type: string}
    SnsChannel:
      $ref: "#/components/schemas/Resource"
      required: [connection, topic_arn]
      properties:
        type: {const: sns}
        connection: {$ref: "#/components/schemas/Name"}
        topic_arn: {type: string}
    WebhookChannel:
      $ref: "#/components/schemas/Resource"
      required: [url]
      properties:
        type: {const: webhook}
        url: {type: string}
    Channel:
      required: [name, secrets, created_at, updated_at]
      unevaluatedProperties: false
      oneOf:
        - $ref: "#/components/schemas/SqsChannel"
        - $ref: "#/components/schemas/SnsChannel"
        - $ref: "#/components/schemas/WebhookChannel"
    ChannelInput:
      unevaluatedProperties: false
      oneOf:
        - $ref: "#/components/schemas/SqsChannel"
        - $ref: "#/components/schemas/SnsChannel"
        - $ref: "#/components/schemas/WebhookChannel"
          properties:
            secret: {$ref: "#/components/schemas/Secret"}

    # Pipelines. docs/pipelines.md describes the fields.

    Definition:
      type: object
      required: [source, target, operation]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        description: {type: string}
        labels: {$ref: "#/components/schemas/Labels"}
        source: {$ref: "#/components/schemas/Source"}
        load: {enum: [pipe, copy, direct], default: pipe}
        landing:
          type: object
          additionalProperties: false
          properties:
            table: {type: string}
            stage: {type: string}
            pipe: {type: string}
            stream: {type: string}
            file_format: {type: string}
            retention: {type: string, default: 30d}
        target:
          type: object
          required: [connection, table]
          additionalProperties: false
          properties:
            connection: {$ref: "#/components/schemas/Name"}
            table: {type: string, examples: [DEMO.CORE.ORDERS]}
            columns: {$ref: "#/components/schemas/Columns"}
            external_volume: {type: string}
            partition_by:
              $ref: "#/components/schemas/Texts"
              description: For an Iceberg target.
              examples: [["day(ORDER_DATE)", "bucket(16, ID)"]]
        task:
          type: object
          additionalProperties: false
          properties:
            name: {type: string}
            warehouse: {type: string}
            interval:
              type: [string, integer]
              default: 5m
              examples: [30s, 15, cron 0 6 * * * UTC, on_arrival, manual]
            rerun_attempts: {type: integer, minimum: 0, maximum: 30}
        operation:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: {enum: [append, overwrite, merge]}
            keys: {$ref: "#/components/schemas/Texts"}
            order_by: {$ref: "#/components/schemas/Texts"}
            snapshot: {enum: [run, file, folder]}
            null_keys: {enum: [reject, match]}
            on_error: {enum: [reject, fail]}
            delete_missing: {type: boolean}
            cdc: {$ref: "#/components/schemas/Cdc"}
            mask_columns: {$ref: "#/components/schemas/Texts"}
        after:
          type: object
          description: Only an admin may set, change or remove it.
          additionalProperties: false
          properties:
            sql: {$ref: "#/components/schemas/Texts"}
            procedure: {type: string, examples: [DEMO.CORE.FINISH_LOAD]}
        notifications:
          type: array
          items: {$ref: "#/components/schemas/Subscription"}
    Cdc:
      oneOf:
        - enum: [goldengate, debezium, dms]
        - type: object
          description: The fields of a change, written over those of `format`.
          additionalProperties: false
          properties:
            format: {enum: [custom, goldengate, debezium, dms], default: custom}
            op: {$ref: "#/components/schemas/TextOrTexts"}
            position: {$ref: "#/components/schemas/TextOrTexts"}
            mask: {type: string}
            before: {type: string}
            after: {type: string}
            unavailable: {type: string}
            insert: {$ref: "#/components/schemas/TextOrTexts"}
            update: {$ref: "#/components/schemas/TextOrTexts"}
            delete: {$ref: "#/components/schemas/TextOrTexts"}
            truncate: {$ref: "#/components/schemas/TextOrTexts"}
            skip: {$ref: "#/components/schemas/TextOrTexts"}
    Source:
      type: object
      required: [url, format]
      additionalProperties: false
      properties:
        url: {type: string, examples: ["s3://lake/orders/", "file:///data/orders/"]}
        connection: {$ref: "#/components/schemas/Name"}
        storage_integration: {type: string}
        pattern: {type: string}
        load_history: {type: boolean, default: true}
        ignore_fields: {$ref: "#/components/schemas/Texts"}
        catch_up: {type: boolean, default: true}
        expect_every: {type: string, examples: ["2h"]}
        sns_topic: {type: string}
        notification_integration: {type: string}
        delete_after_load: {type: boolean, default: false}
        format:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: {enum: [parquet, csv, json, avro]}
            delimiter: {type: string}
            quote: {type: string}
            header: {type: boolean}
            skip_lines: {$ref: "#/components/schemas/Count"}
            encoding: {type: string}
            null_if: {$ref: "#/components/schemas/TextOrTexts"}
            trim: {type: boolean}
            decimal_mark: {enum: [".", ","]}
            thousands_mark: {enum: [",", ".", " ", "'"]}
            skip_empty_rows: {type: boolean}
            by_position: {type: boolean}
    Columns:
      type: array
      items:
        type: object
        required: [name, type]
        additionalProperties: false
        properties:
          name: {type: string}
          type: {type: string}
          from: {type: string}
          format: {type: string}
    InferenceInput:
      type: object
      required: [url]
      additionalProperties: false
      properties:
        url: {type: string, description: Of a file or a folder., examples: ["s3://lake/orders/"]}
        pattern: {type: string}
        format: {$ref: "#/components/schemas/Source/properties/format"}
    Inference:
      type: object
      required: [url, format, columns, rows, files, warnings]
      additionalProperties: false
      properties:
        url: {type: string, description: The folder.}
        format: {$ref: "#/components/schemas/Source/properties/format"}
        columns: {$ref: "#/components/schemas/Columns"}
        cdc: {enum: [goldengate, debezium, dms]}
        rows:
          type: array
          description: Each has a value for each column.
          items: {type: array}
        files:
          type: array
          description: The paths below `url` that were read, newest first.
          items: {type: string}
        warnings:
          type: array
          items:
            type: object
            required: [code, message]
            additionalProperties: false
            properties:
              code: {type: string}
              message: {type: string}
              field: {type: string}
    Subscription:
      type: object
      required: [channel]
      additionalProperties: false
      properties:
        channel: {$ref: "#/components/schemas/Name"}
        events: {$ref: "#/components/schemas/Texts", default: ["*"]}
        details:
          type: array
          items: {enum: [state, revision, labels, source, target, run, rows, files, file, error, actor, conditions, patch]}
        parameters: {type: object}

    State: {enum: [draft, published, running, terminated, failed, deleting]}
    Health: {enum: [healthy, degraded, unknown]}
    ConditionType: {enum: [Pipe, Stream, Task, Files, Objects, Schema, Fresh]}
    Conditions:
      type: array
      items:
        type: object
        required: [type, status, reason, message, checked_at, changed_at]
        additionalProperties: false
        properties:
          type: {$ref: "#/components/schemas/ConditionType"}
          status: {enum: ["True", "False", Unknown], description: True is good.}
          reason: {type: string, description: "One word for programs, such as Paused."}
          message: {type: string}
          checked_at: {$ref: "#/components/schemas/Time"}
          changed_at: {$ref: "#/components/schemas/Time", description: When the status last changed.}
    Link: {enum: [bucket, notification, pipe, landing, stream, task, target]}
    Finding:
      type: object
      required: [link, condition, state, reason, message]
      additionalProperties: false
      properties:
        link: {$ref: "#/components/schemas/Link"}
        condition: {$ref: "#/components/schemas/ConditionType"}
        state: {enum: [ok, unknown, broken]}
        reason: {type: string}
        message: {type: string}
        evidence: {type: object}
        fix: {$ref: "#/components/schemas/Fix"}
    Fix:
      type: object
      required: [advice]
      additionalProperties: false
      properties:
        advice: {type: string}
        action: {type: string, description: "The operation that mends it, such as repair."}
        sql: {type: string, description: For an admin to run.}
        bucket_rule: {type: object, description: For an admin to add to the bucket.}
        patch: {type: object, description: A merge patch of the definition.}
    Checked:
      type: object
      required: [ok, findings]
      additionalProperties: false
      properties:
        ok: {type: boolean, description: False if any finding is broken.}
        findings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
    Setup:
      type: object
      required: [role, grants, storage_integration, notification, script]
      additionalProperties: false
      properties:
        role: {type: [string, "null"], description: Null for an Iceberg target.}
        grants:
          type: array
          items:
            type: object
            required: [privilege, "on", name, reason, if_exists, sql]
            additionalProperties: false
            properties:
              privilege: {type: string}
              "on": {type: string, description: The kind of object.}
              name: {type: [string, "null"], description: Null for the account.}
              reason: {type: string}
              if_exists:
                type: boolean
                description: The role cannot see the table, and `sql` does nothing if there is none.
              sql: {type: string}
        storage_integration:
          description: Null for an Iceberg target.
          type: [object, "null"]
          required: [name, visible, sql, advice]
          additionalProperties: false
          properties:
            name: {type: string}
            visible: {type: boolean}
            sql:
              type: [string, "null"]
              description: Alters one that is visible; else makes it, once its <blanks> are filled in.
            advice: {type: string, description: What the cloud must allow.}
            policy: {type: object, description: For the IAM role.}
            trust_policy: {type: object, description: For the IAM role.}
        notification:
          description: Null where there is no pipe.
          oneOf: [{$ref: "#/components/schemas/Fix"}, {type: "null"}]
        script: {type: string, description: "All of it as SQL, with what is not SQL in comments."}
        warning: {type: string, description: Why firn could not look at the account.}
    Diagnosis:
      type: object
      required: [health, problem, links, changing, checked_at]
      additionalProperties: false
      properties:
        health: {$ref: "#/components/schemas/Health"}
        problem:
          description: The first broken link, or else the first that could not be looked at.
          oneOf: [{$ref: "#/components/schemas/Finding"}, {type: "null"}]
        links:
          type: array
          items:
            type: object
            required: [link, state, findings]
            additionalProperties: false
            properties:
              link: {$ref: "#/components/schemas/Link"}
              state: {enum: [ok, unknown, broken, skipped]}
              findings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        changing: {type: boolean, description: An operation was changing the objects meanwhile.}
        checked_at: {$ref: "#/components/schemas/Time"}
    Status:
      type: object
      required: [state, published_revision, health, conditions]
      additionalProperties: false
      properties:
        state: {$ref: "#/components/schemas/State"}
        published_revision: {type: [integer, "null"]}
        health: {$ref: "#/components/schemas/Health"}
        conditions: {$ref: "#/components/schemas/Conditions"}
        objects:
          type: object
          description: By role. Only some ways of loading have a pipe, stream, landing table or log.
          additionalProperties: {type: string}
        columns: {$ref: "#/components/schemas/Columns"}
        unused_fields:
          $ref: "#/components/schemas/Texts"
          description: Fields that no column reads, and that are no drift.
        notification_channel: {type: [string, "null"]}
        metadata_location: {type: string, description: "Where any reader can open an Iceberg table."}
    PipelineInput:
      $ref: "#/components/schemas/Definition"
      unevaluatedProperties: false
      properties:
        $schema: {type: string, description: "For editors, and not kept."}
        revision: {type: integer, minimum: 1, readOnly: true}
        status: {$ref: "#/components/schemas/Status", readOnly: true}
    Pipeline:
      $ref: "#/components/schemas/PipelineInput"
      required: [name, revision, status]
    Summary:
      type: object
      required: [name, description, labels, source, target, state, health, problem, lag_seconds,
                 revision, published_revision, operation, runs]
      additionalProperties: false
      properties:
        name: {$ref: "#/components/schemas/Name"}
        description: {type: [string, "null"]}
        labels: {$ref: "#/components/schemas/Labels"}
        source: {type: string, description: The folder's URL.}
        target: {type: string, description: The table.}
        state: {$ref: "#/components/schemas/State"}
        health: {$ref: "#/components/schemas/Health"}
        problem: {type: [string, "null"], description: The message of a condition that is False.}
        lag_seconds:
          $ref: "#/components/schemas/Count"
          description: How long firn has known of the oldest file that is yet to be applied.
        revision: {type: integer, minimum: 1}
        published_revision: {type: [integer, "null"]}
        operation:
          description: The kind of the oldest one that has not ended.
          oneOf: [{$ref: "#/components/schemas/OperationKind"}, {type: "null"}]
        runs:
          type: array
          description: The latest 12, newest first.
          items:
            type: object
            required: [state, started_at, read, rejected]
            additionalProperties: false
            properties:
              state: {enum: [succeeded, failed]}
              started_at: {$ref: "#/components/schemas/Time"}
              read: {$ref: "#/components/schemas/Count"}
              rejected: {$ref: "#/components/schemas/Count"}
    Revision:
      type: object
      required: [revision, definition, actor, created_at]
      additionalProperties: false
      properties:
        revision: {type: integer, minimum: 1}
        definition: {$ref: "#/components/schemas/Definition", unevaluatedProperties: false}
        actor: {$ref: "#/components/schemas/Name"}
        created_at: {$ref: "#/components/schemas/Time"}

    Fleet:
      type: object
      required: [pipelines]
      additionalProperties: false
      properties:
        pipelines: {type: array, items: {$ref: "#/components/schemas/PipelineInput"}}
    Step:
      type: object
      required: [sql, reason, risk]
      properties:
        sql: {type: string}
        reason: {type: string}
        risk: {type: [string, "null"]}
    Plan:
      type: object
      required: [pipelines]
      additionalProperties: false
      properties:
        pipelines:
          type: array
          items:
            type: object
            required: [name, steps]
            additionalProperties: false
            properties:
              name: {$ref: "#/components/schemas/Name"}
              steps:
                type: array
                items: {$ref: "#/components/schemas/Step", unevaluatedProperties: false}

    # Operations and runs

    OperationKind:
      enum: [publish, start, stop, run, load, sweep, delete, backfill, catch_up, repair, rebuild,
             check]
    OperationState: {enum: [queued, running, succeeded, failed, cancelled]}
    Operation:
      type: object
      required: [id, kind, pipeline, state, steps, result, error, options, actor, created_at,
                 started_at, finished_at]
      additionalProperties: false
      properties:
        id: {$ref: "#/components/schemas/Id"}
        kind: {$ref: "#/components/schemas/OperationKind"}
        pipeline: {$ref: "#/components/schemas/Name"}
        state: {$ref: "#/components/schemas/OperationState"}
        steps:
          type: array
          items:
            $ref: "#/components/schemas/Step"
            required: [state]
            unevaluatedProperties: false
            properties:
              state: {enum: [running, succeeded, failed, interrupted]}
        result:
          oneOf:
            - $ref: "#/components/schemas/Run"
            - $ref: "#/components/schemas/Outcome"
            - $ref: "#/components/schemas/Swept"
            - $ref: "#/components/schemas/Loaded"
            - $ref: "#/components/schemas/Checked"
            - type: "null"
        error:
          $ref: "#/components/schemas/ProblemOrNull"
          description: While it is running, why the last attempt failed.
        options:
          type: object
          additionalProperties: false
          properties:
            force: {type: boolean}
            keep_objects: {type: boolean}
            confirm: {type: string}
            discard_rows: {type: boolean}
            keep_target: {type: boolean}
            path: {type: string, description: Of the upload that it loads.}
            size: {$ref: "#/components/schemas/Count"}
            truncate: {enum: [before, after]}
            paths: {$ref: "#/components/schemas/Texts"}
            prefix: {type: string}
            since: {type: string}
            until: {type: string}
            dry_run: {type: boolean}
        actor: {$ref: "#/components/schemas/Name"}
        created_at: {$ref: "#/components/schemas/Time"}
        started_at: {$ref: "#/components/schemas/TimeOrNull"}
        finished_at: {$ref: "#/components/schemas/TimeOrNull"}
    Outcome:
      type: object
      description: Of publish, start, stop, repair and rebuild.
      required: [state, revision]
      additionalProperties: false
      properties:
        state: {$ref: "#/components/schemas/State"}
        revision: {type: integer, minimum: 1}
        files: {$ref: "#/components/schemas/Loaded"}
    Loaded:
      type: object
      description: What catching up or a backfill found and loaded.
      required: [listed, excluded, loaded, failed, failed_files]
      additionalProperties: false
      properties:
        listed: {$ref: "#/components/schemas/Count"}
        excluded: {$ref: "#/components/schemas/Count"}
        loaded: {$ref: "#/components/schemas/Count"}
        failed: {$ref: "#/components/schemas/Count"}
        failed_files: {$ref: "#/components/schemas/Texts", description: The first 100.}
        dry_run: {type: boolean}
        chosen: {$ref: "#/components/schemas/Count"}
        files:
          type: array
          description: The first 1,000 that a backfill chose, as they were before it.
          items: {$ref: "#/components/schemas/FileVersion", unevaluatedProperties: false}
    Swept:
      type: object
      required: [deleted]
      additionalProperties: false
      properties:
        deleted: {$ref: "#/components/schemas/Count", description: Files.}
    Upload:
      type: object
      required: [path, url, size, checksum]
      additionalProperties: false
      properties:
        path: {type: string}
        url: {type: string}
        size: {$ref: "#/components/schemas/Count"}
        checksum: {type: [string, "null"], description: "S3's ETag, or GCS's MD5 in hex."}
        operation: {$ref: "#/components/schemas/Operation", description: "The load, with `truncate`."}
    Rows:
      type: object
      required: [read, inserted, updated, deleted, unchanged, folded, repeated, incomplete, rejected]
      maxProperties: 9
      additionalProperties: {$ref: "#/components/schemas/Count"}
    RunHeader:
      type: object
      required: [id, state, started_at, finished_at]
      properties:
        id: {type: string}
        state: {enum: [succeeded, failed]}
        started_at: {$ref: "#/components/schemas/Time"}
        finished_at: {$ref: "#/components/schemas/Time"}
        warning: {type: string}
    Run:
      $ref: "#/components/schemas/RunHeader"
      required: [rows, files]
      unevaluatedProperties: false
      properties:
        rows: {$ref: "#/components/schemas/Rows"}
        files: {$ref: "#/components/schemas/Count"}
        error: {type: string}

    FileState:
      enum: [waiting, landed, applied, applied_with_rejects, failed, empty, excluded, missed]
    FileVersion:
      type: object
      required: [path, state, size, modified]
      properties:
        path: {type: string, description: Below the source folder.}
        state: {$ref: "#/components/schemas/FileState"}
        size: {$ref: "#/components/schemas/Count"}
        modified: {$ref: "#/components/schemas/Time"}
    File:
      $ref: "#/components/schemas/FileVersion"
      required: [checksum, rows, error, excluded_by, same_as, in_source]
      unevaluatedProperties: false
      properties:
        checksum: {type: [string, "null"]}
        rows:
          type: object
          required: [landed, applied, rejected]
          maxProperties: 3
          additionalProperties: {$ref: "#/components/schemas/Count"}
        error: {type: [string, "null"], description: "Snowflake's own. For a viewer, less what it quotes."}
        excluded_by: {enum: [pattern, history, superseded, null]}
        same_as: {type: [string, "null"], description: The earliest file with the same content.}
        in_source: {type: boolean}
    Files:
      type: object
      required: [items, next, counts, checked_at]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/File"}}
        next: {type: [string, "null"]}
        counts:
          type: object
          description: Of all the files in the source, whatever the filters.
          propertyNames: {$ref: "#/components/schemas/FileState"}
          additionalProperties: {$ref: "#/components/schemas/Count"}
        checked_at: {$ref: "#/components/schemas/TimeOrNull"}
        warning: {type: string, description: Why this may be out of date.}
    Reject:
      type: object
      required: [path, row, column, reason, raw, raw_is_cut, run, time, state]
      additionalProperties: false
      properties:
        path: {type: string, description: Below the source folder.}
        row: {$ref: "#/components/schemas/Count"}
        column: {type: [string, "null"]}
        reason: {type: string}
        raw:
          type: [string, "null"]
          description: The row as JSON text, so that no parser rounds its numbers on the way.
        raw_is_cut: {type: boolean, description: "`raw` is only the first 16,384 characters."}
        run: {type: string}
        time: {$ref: "#/components/schemas/Time"}
        state:
          enum: [open, applied, superseded]
          description: Whether a later load applied the row, or read a newer version of its file.

    # Events

    Event:
      type: object
      description: A CloudEvent. It is also the body of an SQS or SNS message or a webhook.
      required: [specversion, id, source, subject, type, time, datacontenttype, data]
      additionalProperties: false
      properties:
        specversion: {const: "1.0"}
        id: {$ref: "#/components/schemas/Id"}
        source: {type: string}
        subject: {$ref: "#/components/schemas/Name"}
        type: {$ref: "#/components/schemas/EventType"}
        time: {$ref: "#/components/schemas/Time"}
        datacontenttype: {const: application/json}
        data:
          type: object
          additionalProperties: false
          properties:
            state: {$ref: "#/components/schemas/State"}
            revision: {type: integer, minimum: 1}
            labels: {$ref: "#/components/schemas/Labels"}
            source: {type: object, required: [url]}
            target: {type: object, required: [connection, table]}
            run: {$ref: "#/components/schemas/RunHeader", unevaluatedProperties: false}
            rows: {$ref: "#/components/schemas/Rows"}
            files: {$ref: "#/components/schemas/Count"}
            file: {type: string, description: The path of the one that failed.}
            error: {type: string}
            actor: {$ref: "#/components/schemas/Name"}
            conditions: {$ref: "#/components/schemas/Conditions"}
            patch: {type: object, description: The merge patch that adopts a drift.}
            parameters: {type: object}
    EventType:
      enum:
        - firn.pipeline.created
        - firn.pipeline.updated
        - firn.pipeline.published
        - firn.pipeline.started
        - firn.pipeline.terminated
        - firn.pipeline.failed
        - firn.pipeline.deleted
        - firn.pipeline.degraded
        - firn.pipeline.recovered
        - firn.run.succeeded
        - firn.run.failed
        - firn.rows.rejected
        - firn.file.failed
        - firn.schema.drifted
        - firn.objects.drifted
        - firn.channel.test
    DeliveryState: {enum: [pending, delivered, failed]}
    Delivery:
      type: object
      required: [id, event, type, pipeline, channel, state, attempts, error, created_at, finished_at]
      additionalProperties: false
      properties:
        id: {$ref: "#/components/schemas/Id"}
        event: {$ref: "#/components/schemas/Id"}
        type: {$ref: "#/components/schemas/EventType"}
        pipeline: {$ref: "#/components/schemas/Name"}
        channel: {$ref: "#/components/schemas/Name"}
        state: {$ref: "#/components/schemas/DeliveryState"}
        attempts: {$ref: "#/components/schemas/Count"}
        error: {$ref: "#/components/schemas/ProblemOrNull"}
        created_at: {$ref: "#/components/schemas/Time"}
        finished_at: {$ref: "#/components/schemas/TimeOrNull"}

    # Tokens

    Actor:
      type: object
      required: [name, role]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        role: {enum: [viewer, operator, admin]}
    TokenInput: {$ref: "#/components/schemas/Actor", unevaluatedProperties: false}
    Token:
      $ref: "#/components/schemas/Actor"
      required: [created_at]
      unevaluatedProperties: false
      properties:
        created_at: {$ref: "#/components/schemas/Time"}
    NewToken:
      $ref: "#/components/schemas/Actor"
      required: [created_at, token]
      unevaluatedProperties: false
      properties:
        created_at: {$ref: "#/components/schemas/Time"}
        token: {type: string}
    AuditEntry:
      type: object
      required: [time, actor, role, address, request_id, method, path, subject]
      additionalProperties: false
      properties:
        time: {$ref: "#/components/schemas/Time"}
        actor: {type: string, description: The name of the token.}
        role: {type: string}
        address: {type: string, description: "Of the client, or of a proxy before firn."}
        request_id: {type: string}
        method: {type: string}
        path: {type: string}
        query: {type: object, description: "Its parameters, such as force, if it had any."}
        subject: {type: string, description: Such as pipelines/orders.}
        changed:
          type: array
          items: {type: string}
          description: The fields that a save changed, if the subject existed.
        revision: {type: integer, description: The one that a save of a pipeline made.}
        operation: {$ref: "#/components/schemas/Id"}
