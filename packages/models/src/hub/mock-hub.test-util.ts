import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export const MOCK_MODEL = "acme/decoder";

const digest = (algorithm: string, ...parts: (string | Buffer)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash(algorithm)).digest("hex");

/** A hub with one model, on loopback. Like a caching mirror, it sends no ETag and no commit header. */
export class MockHub {
  files: Record<string, string | Buffer> = {};
  revisions = ["main"];
  /** Answers a request in the hub's place, if its path ends with the key. */
  readonly overrides = new Map<string, (response: ServerResponse) => void>();
  readonly requests: IncomingMessage[] = [];
  readonly #server = createServer((request, response) => this.#answer(request, response));

  get commit(): string {
    return digest("sha1", JSON.stringify(this.files));
  }

  /** The names of the files asked for, in order. */
  get downloads(): string[] {
    const gets = this.requests.filter(({ method }) => method === "GET");
    return gets.flatMap(({ url = "" }) => /\/resolve\/\w+\/(.+)/.exec(url)?.[1] ?? []);
  }

  /** Starts the server and returns its address. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #answer(request: IncomingMessage, response: ServerResponse): void {
    this.requests.push(request);
    const path = decodeURIComponent(new URL(request.url ?? "", "http://hub").pathname);
    const override = [...this.overrides].find(([ending]) => path.endsWith(ending))?.[1];
    const after = (prefix: string): string => (path.startsWith(prefix) ? path.slice(prefix.length) : "");
    const revision = after(`/api/models/${MOCK_MODEL}/revision/`);
    const content = this.files[after(`/${MOCK_MODEL}/resolve/${this.commit}/`)];

    if (override) override(response);
    else if ([...this.revisions, this.commit].includes(revision)) response.end(`{"sha":"${this.commit}"}`);
    else if (revision) response.writeHead(404, { "x-error-code": "RevisionNotFound" }).end();
    else if (after(`/api/models/${MOCK_MODEL}/tree/`) === this.commit) response.end(this.#tree());
    else if (content !== undefined) response.end(content);
    else response.writeHead(401).end();
  }

  #tree(): string {
    const entries = Object.entries(this.files).map(([path, content]) => {
      const size = Buffer.byteLength(content);
      const lfs = path.endsWith(".safetensors") ? { oid: digest("sha256", content), size } : undefined;
      return { type: "file", path, size, oid: digest("sha1", `blob ${size}\0`, content), lfs };
    });
    return JSON.stringify(entries);
  }
}
