export function CompareView() { return <div />; }
