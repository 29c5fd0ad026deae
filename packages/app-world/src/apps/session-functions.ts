import type { State } from "../state/state.js";
import { type Api, type App, api, PARAMETERS } from "./api.js";
import { APPS } from "./apps.js";

/** The apps of one world, by name. */
export type Apps = Record<string, App>;

export const guideTo = (apps: Apps): string => `Apps: ${Object.keys(apps).join(" ")}
Docs: console.log(docs("mail"))
Log in: mail.login(password("mail"))
Finish: done(answer)`;

const isApp = (apps: Apps, name: unknown): name is string =>
  typeof name === "string" && Object.hasOwn(apps, name);
const signature = (name: string, { parameters }: Api): string => `${name}(${parameters.join(", ")})`;
const howToLogIn = (app: string): string => `Call ${app}.login(password("${app}")).`;

function apisOf(apps: Apps, app: string, loggedIn: Set<string>): [string, Api][] {
  const login = api(["password"], "Logs in for the rest of the task.", (state, password) => {
    if (password !== state.passwords[app]) throw new Error(`Wrong password. ${howToLogIn(app)}`);
    loggedIn.add(app);
  });
  return Object.entries({ login, ...apps[app]?.apis });
}

function describe(apps: Apps, topic: unknown): string {
  const [app, wanted] = String(topic).split(".");
  if (!isApp(apps, app)) throw new Error(`No such app. Use one of: ${Object.keys(apps).join(" ")}.`);
  const apis = apisOf(apps, app, new Set());
  if (wanted === undefined)
    return `${app}: ${apis.map((entry) => signature(...entry)).join(" ")}\n${apps[app]?.rows}`;
  const found = apis.find(([name]) => name === wanted)?.[1];
  if (!found) throw new Error(`No such API. See docs("${app}").`);
  const parameters = found.parameters.map((name) => `\n${name}: ${PARAMETERS[name].is}`);
  return `${signature(`${app}.${wanted}`, found)} ${found.does}${parameters.join("")}`;
}

function parseArguments(name: string, called: Api, given: unknown[]): unknown[] {
  return called.parameters.map((parameter, i) => {
    const { schema, is } = PARAMETERS[parameter];
    const parsed = schema.safeParse(given[i]);
    if (!parsed.success) throw new Error(`${parameter} must be ${is}. Call ${signature(name, called)}.`);
    return parsed.data;
  });
}

/** What an agent's code can call. They write to `state`, and start logged out. */
export function sessionFunctions(
  state: State,
  apps: Apps = APPS,
): Record<string, (...given: unknown[]) => unknown> {
  const loggedIn = new Set<string>();
  const functions: ReturnType<typeof sessionFunctions> = {
    docs: (...topics) =>
      topics.length ? topics.map((topic) => describe(apps, topic)).join("\n") : guideTo(apps),
    password(app) {
      if (!isApp(apps, app)) throw new Error('No such app. Give its name, as in password("mail").');
      return state.passwords[app];
    },
  };
  for (const app of Object.keys(apps)) {
    for (const [name, called] of apisOf(apps, app, loggedIn)) {
      functions[`${app}.${name}`] = (...given) => {
        if (name !== "login" && !loggedIn.has(app)) throw new Error(`Not logged in. ${howToLogIn(app)}`);
        return called.run(state, ...parseArguments(`${app}.${name}`, called, given));
      };
    }
  }
  return functions;
}
