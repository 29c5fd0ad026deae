import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import type { ChatRequest } from "@proj/serve";
import type { Histories } from "../definition/workload.js";
import { HistoryFile, type StoredMessage } from "./history-file.js";

/** The most users whose histories stay in memory. Any other user's is read from its file at their next request. */
const MOST_OPEN = 256;

/** A user's history, as the agent holds it. */
interface OpenHistory {
  conversation: string;
  stamp: string;
  known: Set<string>;
  last?: string;
}

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** Only the user's own words are kept. The agent's replies are guesses, and would come back as memories. */
function spokenIn({ messages }: ChatRequest): StoredMessage[] {
  const date = today();
  return messages
    .filter(({ role, content }) => role === "user" && content.trim() !== "")
    .map(({ name = "user", content }) => ({ role: name, content, date }));
}

/** Gives each user of a memory agent a history of their own, which is kept in `folder`. One user's calls take turns. */
export class UserHistories {
  /** The least recently used come first. */
  readonly #open = new Map<string, OpenHistory>();
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(
    readonly histories: Histories,
    readonly folder: string,
  ) {}

  /** Calls `ask` with a conversation that holds the request's earlier messages, and then keeps its last one too. */
  async during<T>(request: ChatRequest, ask: (conversation: string) => Promise<T>): Promise<T> {
    const { user } = request;
    const earlier = spokenIn(request);
    const newest = earlier.pop() as StoredMessage;
    if (user === undefined) {
      const conversation = randomUUID();
      await this.histories.add({ conversation, messages: earlier });
      return ask(conversation).finally(() => this.histories.forget(conversation));
    }
    return this.#inTurn(user, async () => {
      const file = new HistoryFile(this.folder, user);
      const history = await this.#load(user, file);
      // Clients send the whole conversation each time.
      const unknown = new Map(earlier.map((message) => [message.content, message]));
      await this.#keep(
        history,
        file,
        [...unknown.values()].filter(({ content }) => !history.known.has(content)),
      );
      const result = await ask(history.conversation);
      // A fact that is told again is news, since another may have replaced it. A retry or a repeated question is not.
      const { content } = newest;
      const isRepeat = content === history.last || (history.known.has(content) && /[?？]\s*$/.test(content));
      await this.#keep(history, file, isRepeat ? [] : [newest]);
      return result;
    });
  }

  delete(user: string): Promise<void> {
    return this.#inTurn(user, async () => {
      this.#unload(user);
      const file = new HistoryFile(this.folder, user);
      const isInData = this.histories.inData.includes(user);
      await (isInData ? file.erase() : rm(file.path, { force: true }));
    });
  }

  async #inTurn<T>(user: string, work: () => Promise<T>): Promise<T> {
    const turn = (this.#turns.get(user) ?? Promise.resolve()).then(work, work);
    this.#turns.set(user, turn);
    return turn.finally(() => {
      if (this.#turns.get(user) === turn) this.#turns.delete(user);
      for (const other of this.#open.keys()) {
        if (this.#open.size <= MOST_OPEN) break;
        if (!this.#turns.has(other)) this.#unload(other);
      }
    });
  }

  async #load(user: string, file: HistoryFile): Promise<OpenHistory> {
    const stamp = await file.stamp();
    let history = this.#open.get(user);
    if (history?.stamp !== stamp) {
      this.#unload(user);
      const { messages, wasDeleted } = await file.read();
      const conversation = !wasDeleted && this.histories.inData.includes(user) ? user : randomUUID();
      history = { conversation, stamp, known: new Set() };
      await this.#learn(history, messages);
    }
    this.#open.delete(user);
    this.#open.set(user, history);
    return history;
  }

  async #keep(history: OpenHistory, file: HistoryFile, messages: StoredMessage[]): Promise<void> {
    if (messages.length === 0) return;
    // If another server has written meanwhile, the old stamp stays, and the next request reads the file again.
    const isCurrent = history.stamp === (await file.stamp());
    await file.append(messages);
    await this.#learn(history, messages);
    if (isCurrent) history.stamp = await file.stamp();
  }

  async #learn(history: OpenHistory, messages: StoredMessage[]): Promise<void> {
    await this.histories.add({ conversation: history.conversation, messages });
    for (const { content } of messages) history.known.add(content);
    history.last = messages.at(-1)?.content ?? history.last;
  }

  #unload(user: string): void {
    const history = this.#open.get(user);
    if (history) this.histories.forget(history.conversation);
    this.#open.delete(user);
  }
}
