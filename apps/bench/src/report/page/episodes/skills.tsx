import type { VNode } from "preact";
import type { Run } from "../../report-data.js";
import { counted } from "../format.js";

/** The library that each trained agent wrote. */
export function Skills({ runs }: { runs: Run[] }): VNode {
  return (
    <section id="skills">
      <h2>Skills</h2>
      {runs
        .filter(({ skills }) => skills.length > 0)
        .map(({ name, skills }, place) => (
          <details key={name} class="card" open={place === 0}>
            <summary>
              {counted(skills.length, "skill")} in the library of {name}
            </summary>
            <div class="library">
              {skills.map((skill, i) => (
                <article key={i}>
                  <h3>{skill.name}</h3>
                  <small>Written for: {skill.instruction}</small>
                  <code class="code">{skill.source}</code>
                </article>
              ))}
            </div>
          </details>
        ))}
    </section>
  );
}
