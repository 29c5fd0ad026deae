// Would drafts from n-grams of the context speed up sampling? It replays a run's logged episodes, a group at a time, with and
// without drafts, and prices each pass by its rows, as timed here on the run's model.
//
//   node tools/draft-gain.mjs RUN [--weights int8] [--threads N]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { loadModel } from "../packages/agents/dist/models.js";
import { groupBy, randomStream, sum } from "../packages/core/dist/index.js";
import { printTable, timed } from "./measurements.mjs";

const {
  values,
  positionals: [run],
} = parseArgs({
  allowPositionals: true,
  options: { weights: { type: "string" }, threads: { type: "string" } },
});
const policy = await loadModel({ run, ...values, loading: { precision: "fastest" } });
const { tokenizer } = policy;
const TIMED_ROWS = [1, 4, 8, 16, 32, 64];
const [MATCH, LONGEST_DRAFT] = [2, 4];

/** The milliseconds of a pass that gives so many replies a token each. */
async function timePass(rows) {
  const sampler = policy.sampler({ temperature: 0 });
  const prompt = Array.from({ length: 200 }, (_, i) => 100 + i);
  const write = (maxTokens) =>
    Promise.all(
      Array.from({ length: rows }, (_, i) =>
        sampler.sample({
          context: [...prompt, 400 + i],
          maxTokens,
          ignoreEnd: true,
          random: randomStream(i),
        }),
      ),
    );
  await write(1);
  const [, ms] = await timed(() => write(12));
  await sampler.close();
  return ms / 12;
}

const times = [];
await timePass(8);
for (const rows of TIMED_ROWS) times.push(await timePass(rows));

function price(rows) {
  const above = Math.max(
    1,
    TIMED_ROWS.findIndex((timedRows, i) => timedRows >= rows || i === TIMED_ROWS.length - 1),
  );
  const share = (rows - TIMED_ROWS[above - 1]) / (TIMED_ROWS[above] - TIMED_ROWS[above - 1]);
  return times[above - 1] + share * (times[above] - times[above - 1]);
}

/** What followed the last earlier place where the newest tokens stood. */
function draftAfter(tokens) {
  for (let end = tokens.length - 1; end >= MATCH; end--) {
    if (tokens.slice(-MATCH).every((token, i) => tokens[end - MATCH + i] === token))
      return tokens.slice(end, end + LONGEST_DRAFT);
  }
  return [];
}

function turnsOf({ prompt, turns }) {
  let text = prompt;
  return turns.map(({ action, observation = "" }) => {
    const turn = { context: tokenizer.encode(text), reply: [...tokenizer.encode(action), -1] };
    text += action + observation;
    return turn;
  });
}

/** The cost of sampling these episodes as one batch. A pass is given drafts only while it has at most `mostRows`. */
function cost(episodes, mostRows) {
  let live = episodes.map((turns) => ({ turns, turn: 0, at: 0 }));
  let total = 0;
  while (live.length > 0) {
    const branches = groupBy(
      live,
      ({ turns, turn, at }) => `${turns[turn].context},${turns[turn].reply.slice(0, at)}`,
    );
    let rows = branches.size;
    for (const members of branches.values()) {
      const { turns, turn, at } = members[0];
      const draft = draftAfter([...turns[turn].context, ...turns[turn].reply.slice(0, at)]).slice(
        0,
        Math.max(0, mostRows - rows),
      );
      rows += draft.length;
      for (const member of members) {
        const { reply } = member.turns[member.turn];
        const wrong = draft.findIndex((token, i) => token !== reply[member.at + i]);
        member.at += 1 + (wrong < 0 ? draft.length : wrong);
        if (member.at >= reply.length) [member.turn, member.at] = [member.turn + 1, 0];
      }
    }
    total += price(rows);
    live = live.filter(({ turns, turn }) => turn < turns.length);
  }
  return total;
}

const logged = readFileSync(join(run, "episodes.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const steps = [...groupBy(logged, ({ step }) => step).values()]
  .slice(-10)
  .map((episodes) => episodes.map(turnsOf));
const gain = (batches, mostRows) =>
  (sum(batches.map((batch) => cost(batch, 0))) / sum(batches.map((batch) => cost(batch, mostRows)))).toFixed(
    2,
  );
const alone = steps.flat().map((turns) => [turns]);
console.log(
  `A pass of ${TIMED_ROWS.join(", ")} rows takes ${times.map((ms) => ms.toFixed(1)).join(", ")} ms. A step logs ${steps[0].length} episodes.\n`,
);
printTable(
  ["Drafts while a pass has up to", "Decoding is so many times as fast: in training", "For one episode"],
  [8, 16, 64].map((mostRows) => [`${mostRows} rows`, gain(steps, mostRows), gain(alone, mostRows)]),
);
policy.dispose();
