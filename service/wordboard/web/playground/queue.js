// Does one task at a time, in order, so that what the player does during a request waits and is not lost.

import { Outage } from "./api.js";

export class Queue {
  /** The first is running, or is the one that an outage stopped. */
  tasks = [];
  running = false;

  constructor({ onChange, onError }) {
    Object.assign(this, { onChange, onError });
  }

  get stalled() {
    return !this.running && this.tasks.length > 0;
  }

  /** After an outage, a new task takes the place of those that were left. */
  add(task) {
    this.tasks = this.stalled ? [task] : [...this.tasks, task];
    if (this.running) this.onChange();
    else this.resume();
  }

  async resume() {
    if (this.running) return;
    this.running = true;
    while (this.tasks.length > 0) {
      this.onChange();
      try {
        await this.tasks[0]();
      } catch (error) {
        this.onError(error);
        if (error instanceof Outage) break;
      }
      this.tasks.shift();
    }
    this.running = false;
    this.onChange();
  }
}
