// The WebSocket under a SocketTransport, which polls it.

const connectMilliseconds = 8000;
// What has arrived and has not been read, before the server counts as flooding.
const maxUnreadBytes = 16 << 20;

export class GameSocket {
  static readonly open = new Set<GameSocket>();
  ended = false;
  private readonly socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  private readonly unsent: Uint8Array<ArrayBuffer>[] = [];
  private readonly unread: { bytes: Uint8Array; when: number }[] = [];
  private unreadBytes = 0;
  private readonly deadline = setTimeout(() => this.close(), connectMilliseconds);

  constructor() {
    GameSocket.open.add(this);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.unsent.splice(0).forEach((bytes) => this.socket.send(bytes));
    this.socket.onclose = () => this.close();
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      clearTimeout(this.deadline);
      this.unread.push({ bytes: new Uint8Array(data), when: performance.now() });
      if ((this.unreadBytes += data.byteLength) > maxUnreadBytes) this.close();
    };
  }

  send(bytes: Uint8Array<ArrayBuffer>): void {
    if (this.socket.readyState === WebSocket.CONNECTING) this.unsent.push(bytes);
    else if (this.socket.readyState === WebSocket.OPEN) this.socket.send(bytes);
  }

  /** The oldest message, and its age in seconds. */
  take(): { bytes: Uint8Array; age: number } | undefined {
    const next = this.unread.shift();
    this.unreadBytes -= next?.bytes.length ?? 0;
    return next && { bytes: next.bytes, age: (performance.now() - next.when) / 1000 };
  }

  close(): void {
    this.ended = true;
    clearTimeout(this.deadline);
    GameSocket.open.delete(this);
    this.socket.close();
  }
}
