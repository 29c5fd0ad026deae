import { createHash } from "node:crypto";
import { parse } from "node:path";
import { groupBy, InputError, pick } from "@proj/core";
import {
  type ChatDataset,
  type Conversation,
  type Question,
  splitChats,
  streamChats,
  type Turn,
} from "@proj/datasets";
import type { AgentContext } from "../../definition/agent-definition.js";
import type { SplitName, TaskSet } from "../../definition/tasks.js";
import type { ChatOptions } from "./chat-options.js";

/** `set` names the file that it came from: a benchmark by its format, and a user's by its base name. */
export type ChatTask = Question & { set: string };

interface ChatSet extends ChatDataset {
  name: string;
  ownerColumn?: string;
  /** The conversations with their turns, which `conversations` may lack. */
  whole(): Promise<AsyncIterable<Conversation> | Iterable<Conversation>>;
  digest: string;
  /** Whether its split is a published one, or the sample's. */
  published: boolean;
}

export interface Chats extends TaskSet<ChatTask> {
  /** Whether a question may have no answer. */
  mayLackAnswers: boolean;
  digests: string[];
  /** The histories of the first file, which are those that can be asked about. */
  ids: string[];
  /** The column of the first file that says whose history each message belongs to. */
  ownerColumn?: string;
  /** The turns of one of the histories in `ids`. Any other id gives an empty list. */
  historyOf(id: string): Promise<Turn[]>;
  /** Streams each conversation that some of the tasks are about, with only those as its questions. */
  historiesOf(tasks: ChatTask[]): AsyncIterable<Omit<Conversation, "questions"> & { questions: ChatTask[] }>;
}

function sampleSet(dataset: ChatDataset): ChatSet {
  return {
    ...dataset,
    name: dataset.format,
    whole: async () => dataset.conversations,
    digest: "sample",
    published: true,
  };
}

async function readSet(path: string, options: ChatOptions, questions?: string): Promise<ChatSet> {
  const reading = pick(options, ["dateOrder", "ownerColumn"]);
  const { format, ownerColumn, conversations: stream } = await streamChats(path, { ...reading, questions });
  // LongMemEval can outgrow memory, so its turns are read again when they are needed.
  const streamed = format === "longmemeval";
  const hash = createHash("sha256");
  const conversations: Conversation[] = [];
  for await (const conversation of stream) {
    for (const turn of conversation.turns) hash.update(JSON.stringify(turn));
    conversations.push(streamed ? { ...conversation, turns: [] } : conversation);
  }
  return {
    format,
    ownerColumn,
    conversations,
    name: streamed || format === "locomo" ? format : parse(questions ?? path).name,
    whole: async () => (streamed ? (await streamChats(path, reading)).conversations : conversations),
    digest: hash.digest("hex"),
    // LoCoMo itself is known by its training and validation conversations.
    published: streamed || (conversations.length === 10 && conversations[0]?.id === "conv-26"),
  };
}

async function readSets(
  options: ChatOptions,
  samples: () => ChatDataset[],
  asking: boolean,
): Promise<ChatSet[]> {
  const { data, corpus, moreData = [] } = options;
  if (asking && corpus !== undefined) return [await readSet(corpus, options)];
  if (data === undefined) {
    if (corpus === undefined && moreData.length === 0) return samples().map(sampleSet);
    throw new InputError(
      "`data` is needed: a benchmark's file, or questions and answers about the history in `corpus`.",
    );
  }
  const sets = [corpus === undefined ? await readSet(data, options) : await readSet(corpus, options, data)];
  for (const path of moreData) {
    const set = await readSet(path, options);
    sets.push(sets.some(({ name }) => name === set.name) ? { ...set, name: path } : set);
  }
  if (
    asking ||
    sets.every(({ conversations }) => conversations.some(({ questions }) => questions.length > 0))
  )
    return sets;
  throw new InputError(
    "The data has a history and no questions. Give the history as `corpus`, and its questions and answers as `data`.",
  );
}

/** The chats of `data`, `corpus` and `moreData`, or else the samples. */
export async function readChats(
  options: ChatOptions,
  { purpose, warn }: AgentContext,
  samples: () => ChatDataset[] = () => [],
): Promise<Chats> {
  const { splitBy: by, adversarial } = options;
  const sets = await readSets(options, samples, purpose === "ask");
  const first = sets[0] as ChatSet;
  if (by === "shuffled" && purpose !== "ask" && sets.some(({ format }) => format === "locomo")) {
    warn("The shuffled split tests on conversations that it trains on, so it says less about a new history.");
  }

  // Two files may give a conversation the same id.
  const keyOf = (set: ChatSet, id: string): string => (set === first ? id : `${set.name}/${id}`);
  function tasksOf(set: ChatSet, split: SplitName): ChatTask[] {
    const all = set.conversations.flatMap(({ questions }) => questions);
    const part =
      split === "all"
        ? all.filter(({ type }) => adversarial || type !== "adversarial")
        : splitChats(set, { by, adversarial })[split];
    return part.map((question) => ({
      ...question,
      conversationId: keyOf(set, question.conversationId),
      set: set.name,
    }));
  }

  const ids = first.conversations.map(({ id }) => id);
  const isSingle = new Map(
    sets.map((set) => [set.name, set.format !== "locomo" && set.conversations.length === 1]),
  );

  return {
    fixedSplit: sets.every(({ published }) => published),
    heldOut: sets.every(({ format }) => format === "locomo" || format === "longmemeval") ? "test" : "all",
    mayLackAnswers: adversarial || sets.some(({ format }) => format !== "locomo"),
    digests: sets.map(({ digest }) => digest),
    tasks: (split) => sets.flatMap((set) => tasksOf(set, split)),
    // A lone history is named after its file, and so a copy would have another name.
    contextOf: ({ set, conversationId }) => (isSingle.get(set) ? "" : conversationId.replace(/^.*\//, "")),
    ids,
    ownerColumn: first.ownerColumn,

    async historyOf(id) {
      for await (const history of ids.includes(id) ? await first.whole() : [])
        if (history.id === id) return history.turns;
      return [];
    },

    async *historiesOf(tasks) {
      const asked = groupBy(tasks, ({ conversationId }) => conversationId);
      for (const set of sets.filter(({ name }) => tasks.some((task) => task.set === name))) {
        for await (const history of await set.whole()) {
          const id = keyOf(set, history.id);
          const questions = asked.get(id);
          if (questions) yield { id, turns: history.turns, questions };
        }
      }
    },
  };
}
