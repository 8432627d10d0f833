// Preloaded into each server: listing tools needs no network, and some servers report their start to their makers.
import { Socket } from 'node:net';

Socket.prototype.connect = function () {
  setImmediate(() => this.destroy(new Error('This server runs offline.')));
  return this;
};
