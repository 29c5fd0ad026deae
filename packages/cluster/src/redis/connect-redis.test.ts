import { expect, it } from "vitest";
import { addressOf } from "./connect-redis.js";

it.each([
  ["redis://host:6379", "redis://host:6379"],
  ["rediss://user:secret@host:1/2", "rediss://host:1"],
  ["redis://:se@cret@host?password=secret", "redis://host"],
])("shows %s as %s", (url, shown) => expect(addressOf(url)).toBe(shown));

it.each(["host:6379", "http://:secret@host", "redis://user:123/secret@host", "redis://user:123#secret@host"])(
  "refuses %s without repeating it",
  (url) => expect(() => addressOf(url)).toThrow(/^(?!.*(secret|123)).*must look like/),
);
