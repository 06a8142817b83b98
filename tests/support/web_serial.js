// A stand-in for Web Serial. Each port is a WebSocket to web_serial.py, which holds a fake stick.
(() => {
  const lost = () => new DOMException("The device has been lost.", "NetworkError");
  const isOpen = (socket) => socket.readyState === WebSocket.OPEN;

  class Port extends EventTarget {
    readable = null;
    writable = null;

    constructor(found) {
      super();
      this.found = found;
    }

    getInfo() {
      return { usbVendorId: this.found.vid, usbProductId: this.found.pid };
    }

    async open() {
      if (this.socket) throw new DOMException("The port is already open.", "InvalidStateError");
      const { socket, greeting } = await connect(this.found.device);
      if (!greeting) throw new DOMException("Failed to open serial port.", "NetworkError");
      this.socket = socket;
      this.writable = new WritableStream({ write: (bytes) => isOpen(socket) && socket.send(bytes) });
      this.readable = new ReadableStream({
        start: (stream) => {
          socket.onmessage = ({ data }) => stream.enqueue(new Uint8Array(data));
          socket.onclose = () => {
            stream.error(lost());
            this.readable = this.writable = null;
            this.dispatchEvent(new Event("disconnect"));
          };
        },
        cancel: () => {
          socket.onmessage = null;
        },
      });
    }

    async setSignals() {
      if (!this.writable) throw lost();
    }

    async close() {
      if (!this.socket) throw new DOMException("The port is already closed.", "InvalidStateError");
      if (this.readable?.locked || this.writable?.locked) throw new TypeError("Cannot cancel a locked stream");
      this.socket.onclose = this.socket.onmessage = null;
      this.socket.close();
      this.socket = this.readable = this.writable = null;
    }
  }

  function connect(path) {
    const socket = new WebSocket(`${window.serialBridge}/${path}`);
    socket.binaryType = "arraybuffer";
    return new Promise((resolve) => {
      socket.onmessage = ({ data }) => resolve({ socket, greeting: JSON.parse(data) });
    });
  }

  async function requestPort() {
    if (!navigator.userActivation.isActive) throw new DOMException("No user gesture.", "SecurityError");
    const { greeting } = await connect("list");
    if (!greeting) throw new DOMException("No port selected by the user.", "NotFoundError");
    return new Port(greeting);
  }

  Object.defineProperty(navigator, "serial", { value: { requestPort } });
})();
