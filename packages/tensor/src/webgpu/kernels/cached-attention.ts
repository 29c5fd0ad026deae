import { type Kernel, variants } from "../kernel.js";
import { attentionBase, type HeadFormat } from "./attention-base.js";

/**
 * Attention for few queries over many keys, as in decoding. An item is one query's head. Each thread
 * scores a key; then they form teams, which share out those keys and have a thread for each quad of
 * columns. A team keeps a running softmax of its own, and the teams are merged at the end.
 */
export const cachedAttention = variants((format: HeadFormat): Kernel => {
  const base = attentionBase(format, ["query", "key", "value"]);
  return {
    ...base,
    name: "cached attention",
    threads: 128,
    writes: { out: "f32" },
    code: `
      ${base.code}
      struct Mixture { sum: vec4f, highest: f32, total: f32 }
      var<workgroup> scores: array<f32, THREADS>;
      var<workgroup> starts: array<u32, THREADS>;
      var<workgroup> mixtures: array<Mixture, THREADS>;

      fn merged(a: Mixture, b: Mixture) -> Mixture {
        let highest = max(a.highest, b.highest);
        let weights = exp(vec2f(a.highest, b.highest) - highest);
        return Mixture(weights.x * a.sum + weights.y * b.sum, highest, weights.x * a.total + weights.y * b.total);
      }

      fn scoreOf(work: Work, place: u32, start: u32) -> f32 {
        if (!sees(work.index, place)) { return HIDDEN; }
        let own = queryStart(work.index, work.head);
        var sum = 0f;
        for (var d = 0u; d < args.headSize; d += 4) {
          sum += dot(queryQuad(own + d, args.headSize - d), keyQuad(start + d, args.headSize - d));
        }
        return sum * args.scale;
      }

      fn run(item: u32, thread: u32) {
        let work = workOf(item);
        let teamSize = (min(args.headSize, BAND) + 3) / 4;
        let teams = THREADS / teamSize;
        let column = work.firstColumn + thread % teamSize * 4;
        let end = queryPlace(work.index) + 1;
        var mixture = Mixture(vec4f(), LOWEST, 0);
        var first = 0u;
        while (first < end) {
          if (!mightSee(work.index, work.index, first)) {
            first += TILE;
            continue;
          }
          starts[thread] = keyStart(first + thread, work.head);
          scores[thread] = scoreOf(work, first + thread, starts[thread]);
          workgroupBarrier();
          for (var i = thread / teamSize; i < min(THREADS, end - first); i += teams) {
            mixture = merged(mixture, Mixture(valueQuad(starts[i] + column, 4), scores[i], 1));
          }
          workgroupBarrier();
          first += THREADS;
        }

        mixtures[thread] = mixture;
        workgroupBarrier();
        if (thread >= teamSize) { return; }
        for (var team = 1u; team < teams; team++) { mixture = merged(mixture, mixtures[team * teamSize + thread]); }
        for (var i = 0u; i < 4 && column + i < args.headSize; i++) {
          out[queryStart(work.index, work.head) + column + i] = mixture.sum[i] / mixture.total;
        }
      }`,
  };
});
