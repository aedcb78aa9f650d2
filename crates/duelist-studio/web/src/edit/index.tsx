export function EditPanel() { return <div />; }
export function ProblemBanner() { return null; }
