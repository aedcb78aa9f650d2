/**
 * The items of a list of caveats. A caveat is laid out for a terminal: a line that is indented by two
 * spaces is a point under it, and one that is indented by more continues the line before.
 */
export function CaveatItems({ caveats }: { caveats: string[] }) {
  return (
    <>
      {caveats.map((caveat) => {
        const [opening = "", ...points] = caveat.replaceAll(/\n {3,}/g, " ").split(/\n */);
        return (
          <li key={caveat}>
            <Sentence text={opening} />
            {points.length > 0 && (
              <ul class="caveat-points">
                {points.map((point) => (
                  <li key={point}>
                    <Sentence text={point} />
                  </li>
                ))}
              </ul>
            )}
          </li>
        );
      })}
    </>
  );
}

/** What is between backticks is set as code. */
function Sentence({ text }: { text: string }) {
  const parts = text.split(/`([^`]*)`/);
  return <>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}
