import { type PlotOptions, plot } from "@observablehq/plot";
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A plot that is as wide as its box. */
export function Chart({ options }: { options: PlotOptions }) {
  const box = useRef<HTMLDivElement>(null);
  const width = useSignal(0);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => (width.value = entry?.contentRect.width ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, [width]);

  const measured = width.value;
  useLayoutEffect(() => {
    if (measured > 0) box.current?.replaceChildren(plot({ ...options, width: measured }));
  }, [options, measured]);

  return <div ref={box} class="chart" style={{ height: `${options.height}px` }} />;
}
