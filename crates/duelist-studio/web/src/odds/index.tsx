export function OddsView() { return <div />; }
