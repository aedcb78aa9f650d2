/** What the figures above it assume. */
export function Caveats({ caveats }: { caveats: string[] }) {
  return (
    <ul class="caveats muted">
      {caveats.map((caveat) => (
        <li key={caveat}>{caveat}</li>
      ))}
    </ul>
  );
}
