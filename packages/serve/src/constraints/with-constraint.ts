import { abortable } from "@proj/core";
import type { Constraint, Policy } from "@proj/models";
import { LRUCache } from "lru-cache";
import { ApiError } from "../protocol/api-error.js";
import { type Draft, Matchers } from "./matchers.js";

/** Each reply may come to need a matcher of its own, so further ones wait. */
const MOST_REPLIES = 16;
const MASK_BYTES = 32e6;
/** What a kept mask costs besides its flags and its key. */
const ENTRY_BYTES = 500;

/** Where a reply stands in its grammar. Replies that begin alike, as those of a group do, pass through the same states. */
interface State {
  id: number;
  mask: Uint8Array;
}

interface Shared {
  matchers: Matchers;
  /**
   * Cached states. A reply's first state is keyed by its grammar, and each later one by the previous state's
   * id and the token that followed.
   */
  states: LRUCache<string, State>;
  replies: number;
  waiting: Set<() => void>;
}

const byPolicy = new WeakMap<Policy, Shared>();
let lastId = 0;

function sharedBy(policy: Policy): Shared {
  const sizeCalculation = ({ mask }: State, key: string): number => mask.length + key.length + ENTRY_BYTES;
  const shared = byPolicy.get(policy) ?? {
    matchers: new Matchers(policy),
    states: new LRUCache({ maxSize: MASK_BYTES, sizeCalculation }),
    replies: 0,
    waiting: new Set(),
  };
  byPolicy.set(policy, shared);
  return shared;
}

/**
 * Runs `work`, and turns llguidance's errors into an `ApiError`. llguidance throws strings, with the cause
 * first and then a dump of its state.
 */
function withSchemaErrors<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const cause = thrown
      .split(/\n(?:<state>| +\d+ \|)/)[0]
      ?.replace(/^.*?: (at \S+ )?(failed to compile JSON schema: )?/, "")
      .replace(/\. Enable 'coerce_one_of.*/, " unless their branches exclude each other")
      .replace("NoExtensionBias", "no value can follow it")
      .replace(/\s+/g, " ");
    throw new ApiError(400, `The schema cannot be enforced: ${cause}. Leave that part out, or simplify it.`, {
      code: "unsupported_schema",
    });
  }
}

function constraintOf(draft: Draft, { matchers, states }: Shared): Constraint {
  function stateAt(key: string): State {
    const state = states.get(key) ?? {
      id: ++lastId,
      mask: withSchemaErrors(() => matchers.maskAfter(draft)),
    };
    states.set(key, state);
    return state;
  }
  // A grammar's faults show in its first mask, which is thus made before the request waits for the model.
  let state = stateAt(draft.grammar);
  return {
    allowed: () => state.mask,
    accept(token) {
      draft.tokens.push(token);
      state = stateAt(`${state.id} ${token}`);
    },
  };
}

/** Lends `use` a constraint for one reply. */
export async function withConstraint<T>(
  {
    policy,
    grammar,
    signal,
    mostConstrained = MOST_REPLIES,
  }: { policy: Policy; grammar: string; signal?: AbortSignal; mostConstrained?: number },
  use: (constraint: Constraint) => Promise<T>,
): Promise<T> {
  const shared = sharedBy(policy);
  const { matchers, waiting } = shared;
  await matchers.ready();
  while (shared.replies >= mostConstrained) {
    await abortable<void>([signal], (resolve) => {
      waiting.add(resolve);
      return () => waiting.delete(resolve);
    });
  }
  const draft = { grammar, tokens: [] };
  shared.replies++;
  try {
    return await use(constraintOf(draft, shared));
  } finally {
    shared.replies--;
    matchers.release(draft);
    const [next] = waiting;
    next?.();
  }
}
