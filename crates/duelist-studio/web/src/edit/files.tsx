import { baseName } from "../ask/source";
import { cast } from "../store";

/** Which files reload the fight when they are saved, or how to come by some. */
export function Files() {
  if (!cast.value) return null;
  const { watched, bundled, fighters } = cast.value;
  const name = fighters[0]?.name ?? "";
  if (watched.length > 0) {
    return (
      <section class="files" aria-label="Files">
        <span class="muted">Save in any editor to reload:</span>
        {watched.map((file) => (
          <code key={file} class="chip" title={file}>
            {baseName(file)}
          </code>
        ))}
      </section>
    );
  }
  return (
    <section class="files" aria-label="Files">
      <span class="muted">No file is watched. For a copy that reloads as you save it:</span>
      <pre>
        duelist new my-boss --from {bundled.includes(name) ? name : "FIGHTER"}
        {"\n"}duelist studio my-boss
      </pre>
    </section>
  );
}
