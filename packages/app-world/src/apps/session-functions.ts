import { APP_NAMES, type AppName, type State } from "../state/state.js";
import { type Api, api, PARAMETERS } from "./api.js";
import { APPS } from "./apps.js";

export const GUIDE = `Apps: ${APP_NAMES.join(" ")}
Docs: console.log(docs("mail"))
Log in: mail.login(password("mail"))
Finish: done(answer)`;

const isApp = (name: unknown): name is AppName => APP_NAMES.includes(name as AppName);
const signature = (name: string, { parameters }: Api): string => `${name}(${parameters.join(", ")})`;
const howToLogIn = (app: AppName): string => `Call ${app}.login(password("${app}")).`;

function apisOf(app: AppName, loggedIn: Set<AppName>): [string, Api][] {
  const login = api(["password"], "Logs in for the rest of the task.", (state, password) => {
    if (password !== state.passwords[app]) throw new Error(`Wrong password. ${howToLogIn(app)}`);
    loggedIn.add(app);
  });
  return Object.entries({ login, ...APPS[app].apis });
}

function describe(topic: unknown): string {
  const [app, wanted] = String(topic).split(".");
  if (!isApp(app)) throw new Error(`No such app. Use one of: ${APP_NAMES.join(" ")}.`);
  const apis = apisOf(app, new Set());
  if (wanted === undefined)
    return `${app}: ${apis.map((entry) => signature(...entry)).join(" ")}\n${APPS[app].rows}`;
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
export function sessionFunctions(state: State): Record<string, (...given: unknown[]) => unknown> {
  const loggedIn = new Set<AppName>();
  const functions: ReturnType<typeof sessionFunctions> = {
    docs: (...topics) => (topics.length ? topics.map(describe).join("\n") : GUIDE),
    password(app) {
      if (!isApp(app)) throw new Error('No such app. Give its name, as in password("mail").');
      return state.passwords[app];
    },
  };
  for (const app of APP_NAMES) {
    for (const [name, called] of apisOf(app, loggedIn)) {
      functions[`${app}.${name}`] = (...given) => {
        if (name !== "login" && !loggedIn.has(app)) throw new Error(`Not logged in. ${howToLogIn(app)}`);
        return called.run(state, ...parseArguments(`${app}.${name}`, called, given));
      };
    }
  }
  return functions;
}
