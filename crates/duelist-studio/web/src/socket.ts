// The connection to the server, which comes back by itself when it is lost.

import { signal } from "@preact/signals";
import type { Reply, Request } from "./protocol";

export type ReplyOf<T extends Reply["type"]> = Extract<Reply, { type: T }>;

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

export const connection = signal<"connecting" | "open" | "lost">("connecting");

const handlers = new Set<(reply: Reply) => void>();
let socket: WebSocket | undefined;

export function connect(retryMs = FIRST_RETRY_MS): void {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => {
    retryMs = FIRST_RETRY_MS;
    connection.value = "open";
  };
  socket.onmessage = (event: MessageEvent<string>) => {
    const reply = JSON.parse(event.data) as Reply;
    for (const handler of [...handlers]) handler(reply);
  };
  socket.onclose = () => {
    connection.value = "lost";
    setTimeout(() => connect(Math.min(retryMs * 2, LONGEST_RETRY_MS)), retryMs);
  };
}

/** Without a connection the request is dropped: the next session could not make sense of it. */
export function send(request: Request): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/** Handlers run in the order in which they were added. Returns a way to unsubscribe. */
export function onReply<T extends Reply["type"]>(
  type: T,
  handler: (reply: ReplyOf<T>) => void,
): () => void {
  const filtered = (reply: Reply) => {
    if (reply.type === type) handler(reply as ReplyOf<T>);
  };
  handlers.add(filtered);
  return () => void handlers.delete(filtered);
}
