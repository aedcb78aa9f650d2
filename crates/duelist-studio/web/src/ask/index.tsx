export function AskPanel() { return <div />; }
