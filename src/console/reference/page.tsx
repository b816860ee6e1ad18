// The API reference, drawn from the OpenAPI document that this firn serves.
import {useGet} from "../api/hooks";
import {words} from "../lib/format";
import {useParameter} from "../lib/router";
import {Code} from "../ui/code";
import {Fold} from "../ui/fold";
import {Await, Empty} from "../ui/states";
import {Search} from "../ui/table";
import {Card, Title} from "../ui/title";
import {type Body, follow, type OpenApi, type Route, routesOf} from "./openapi";
import {Member, Members, Prose} from "./schema";

const GROUPS: Record<string, string> = {
  plan: "pipelines",
  fleet: "pipelines",
  me: "tokens",
  "master-key": "tokens",
};

function groupOf({path}: Route): string {
  const [, version, first = ""] = path.split("/");
  return version === "v1" ? (GROUPS[first] ?? first) : "service";
}

function curlFor({method, path, requestBody, "x-role": role}: Route): string {
  const body = path.endsWith("{path}") ? "-T FILE" : "-d @body.json";
  const url = new URL(".", location.href).href + path.slice(1);
  return [
    "curl",
    method !== "GET" && `-X ${method}`,
    role && '-H "Authorization: Bearer $FIRN_TOKEN"',
    requestBody && body,
    `'${url}'`,
  ]
    .filter(Boolean)
    .join(" ");
}

const schemaOf = ({content = {}}: Body) => Object.values(content)[0]?.schema;

function Details({document, route}: {document: OpenApi; route: Route}) {
  const sent = route.requestBody && schemaOf(follow(document, route.requestBody));
  return (
    <>
      <p>
        <Prose text={route.description} />{" "}
        {route["x-role"] ? `It needs the ${route["x-role"]} role.` : "It needs no token."}
      </p>
      <Code text={curlFor(route)} label={`the command for ${route.method} ${route.path}`} />
      {route.parameters.length > 0 && <h3>Parameters</h3>}
      <ul class="members">
        {route.parameters.map(({name, schema, description, ...where}) => (
          <Member
            key={name}
            {...{document, name}}
            schema={{description, ...schema}}
            note={where.required ? `${where.in}, required` : where.in}
          />
        ))}
      </ul>
      {sent && <h3>Body</h3>}
      {sent && <Members document={document} schema={sent} />}
      <h3>Replies</h3>
      <ul class="members">
        {Object.entries(route.responses).map(([status, given]) => {
          const reply = follow(document, given);
          const schema = {
            ...(schemaOf(reply) ?? {type: reply.content ? "bytes" : "no body"}),
            description: reply.description,
          };
          return (
            <Member
              key={status}
              {...{document, schema}}
              name={status === "default" ? "any other" : status}
            />
          );
        })}
      </ul>
    </>
  );
}

function Routes({document}: {document: OpenApi}) {
  const search = useParameter("q");
  const routes = routesOf(document).filter(({method, path, summary}) =>
    `${method} ${path} ${summary}`.toLowerCase().includes(search[0].toLowerCase()),
  );
  const groups = [...new Set(routes.map(groupOf))].sort(
    (a, b) => Number(a === "service") - Number(b === "service"),
  );
  const show = (route: Route) => (
    <li key={route.method + route.path}>
      <Fold
        summary={
          <>
            <b class={`method ${route.method}`}>{route.method}</b>
            <code>{route.path}</code>
            <span class="muted">
              <Prose text={route.summary} />
            </span>
          </>
        }
      >
        {() => <Details document={document} route={route} />}
      </Fold>
    </li>
  );
  return (
    <>
      <div class="toolbar" role="search">
        <Search label="Search the routes" state={search} />
      </div>
      {groups.map((group) => (
        <Card key={group} title={words(group)}>
          <ul class="routes">{routes.filter((route) => groupOf(route) === group).map(show)}</ul>
        </Card>
      ))}
      {!groups.length && <Empty title="No route matches">Try one word, such as runs.</Empty>}
    </>
  );
}

export function ReferencePage() {
  const document = useGet<OpenApi>("openapi.json");
  const download = (
    <a class="button" href="openapi.json" download>
      Download openapi.json
    </a>
  );
  return (
    <>
      <Title
        below="The console uses only these routes, so a program of yours can do all that it does."
        actions={download}
      >
        API reference
      </Title>
      <Await loaded={document}>{(loaded) => <Routes document={loaded} />}</Await>
    </>
  );
}
