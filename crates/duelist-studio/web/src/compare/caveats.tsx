import { CaveatItems } from "../app/caveats";

/** What the figures above it assume. */
export function Caveats({ caveats }: { caveats: string[] }) {
  return (
    <ul class="caveats muted">
      <CaveatItems caveats={caveats} />
    </ul>
  );
}
