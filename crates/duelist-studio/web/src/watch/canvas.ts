import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { palette, type Palette } from "../app/palette";

/** An opaque canvas, filled with the colour of a panel and measured in CSS pixels. */
export interface Surface {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
  colors: Palette;
}

/** Paints a canvas whenever its size, the theme or a signal that `paint` reads changes. */
export function useCanvas(paint: (surface: Surface) => void) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current;
    const pen = element?.getContext("2d", { alpha: false });
    if (!element || !pen) return;
    const size = signal<DOMRectReadOnly | undefined>(undefined);
    const observer = new ResizeObserver(([entry]) => (size.value = entry?.contentRect));
    observer.observe(element);
    const stopPainting = effect(() => {
      if (!size.value?.width || !size.value.height) return;
      const { width, height } = size.value;
      clear(pen, Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio));
      pen.scale(devicePixelRatio, devicePixelRatio);
      const colors = palette.value;
      pen.fillStyle = colors.panel;
      pen.fillRect(0, 0, width + 1, height + 1);
      paint({ pen, width, height, colors });
    });
    return () => {
      observer.disconnect();
      stopPainting();
    };
  }, []);
  return canvas;
}

function clear(pen: CanvasRenderingContext2D, width: number, height: number): void {
  const { canvas } = pen;
  if (canvas.width === width && canvas.height === height) pen.reset();
  else Object.assign(canvas, { width, height });
}

export interface Ink {
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
}

export function draw(pen: CanvasRenderingContext2D, path: Path2D, ink: Ink): void {
  if (ink.fill) {
    pen.fillStyle = ink.fill;
    pen.fill(path);
  }
  if (ink.stroke) {
    pen.strokeStyle = ink.stroke;
    pen.lineWidth = ink.width ?? 1;
    pen.lineJoin = "round";
    pen.setLineDash(ink.dash ?? []);
    pen.stroke(path);
  }
}

export function circle(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function segment(x0: number, y0: number, x1: number, y1: number): Path2D {
  const path = new Path2D();
  path.moveTo(x0, y0);
  path.lineTo(x1, y1);
  return path;
}

interface Lettering {
  color: string;
  size?: number;
  bold?: boolean;
  align?: CanvasTextAlign;
  /** An outline that keeps the text legible over a drawing. */
  halo?: boolean;
  /** Text that is wider than this is cut short. */
  room?: number;
}

export function write(surface: Surface, text: string, x: number, y: number, style: Lettering) {
  const { pen, colors } = surface;
  pen.font = `${style.bold ? 600 : 400} ${style.size ?? 11}px ${colors.font}`;
  pen.textAlign = style.align ?? "center";
  pen.textBaseline = "middle";
  if (style.room !== undefined) text = shorten(pen, text, style.room);
  if (style.halo) {
    pen.strokeStyle = colors.panel;
    pen.lineWidth = 3;
    pen.lineJoin = "round";
    pen.setLineDash([]);
    pen.strokeText(text, x, y);
  }
  pen.fillStyle = style.color;
  pen.fillText(text, x, y);
}

function shorten(pen: CanvasRenderingContext2D, text: string, room: number): string {
  let shown = text;
  for (let kept = text.length - 1; pen.measureText(shown).width > room; kept--) {
    if (kept < 1) return "";
    shown = `${text.slice(0, kept)}…`;
  }
  return shown;
}
