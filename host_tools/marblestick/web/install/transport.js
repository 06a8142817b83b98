// A transport for esptool-js that waits on the data. Its own polls a timer, which a hidden tab runs once a second.
// The build patches the two calls into esptool.js.

import { Transport } from "./esptool.js";

export class WaitingTransport extends Transport {
  dataArrived = () => {};

  moreData(timeoutMs) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, timeoutMs);
      this.dataArrived = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
