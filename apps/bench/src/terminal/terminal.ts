import progress from "cli-progress";

/** Models and files can hold escape sequences, which a terminal would obey. */
function asText(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Results go to stdout, and all else to stderr. In a log, a bar is a line every ten seconds. */
export class Terminal {
  #current?: { label: string; bar: progress.SingleBar };

  /** Shows or moves the bar with this label, or a counter if the total is not known. There is one at a time. */
  progress(label: string, done: number, total = Infinity, detail = ""): void {
    if (this.#current?.label !== label) {
      if (done >= total) return;
      this.endBar();
      const bar = new progress.SingleBar({
        format: `${asText(label)} ${total === Infinity ? "{value}" : "[{bar}] {value}/{total}, {eta_formatted} left"} {detail}`,
        formatTime: (seconds, options) =>
          Number.isFinite(seconds) ? progress.Format.TimeFormat(seconds, options, 1) : "?",
        barsize: 24,
        etaBuffer: 30,
        noTTYOutput: true,
        notTTYSchedule: 10_000,
        linewrap: true,
      });
      bar.start(total, done, { detail });
      this.#current = { label, bar };
    }
    this.#current.bar.update(done, { detail });
    if (done >= total) this.endBar();
  }

  note(message: string): void {
    // The message takes the bar's line, and the bar is drawn again below it.
    if (this.#current && process.stderr.isTTY) process.stderr.write("\r\u001b[K");
    process.stderr.write(`${asText(message)}\n`);
  }

  warn(message: string): void {
    this.note(`warning: ${message}`);
  }

  print(result: string): void {
    this.endBar();
    process.stdout.write(`${asText(result)}\n`);
  }

  endBar(): void {
    this.#current?.bar.stop();
    this.#current = undefined;
  }
}
