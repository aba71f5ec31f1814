// What this process has measured. Each process of a cluster is scraped by itself.
import { Counter, Gauge, Histogram } from 'prom-client';

const buckets = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];

export const gitSeconds = new Histogram({
  name: 'waggle_git_seconds',
  help: 'How long Git commands ran',
  labelNames: ['command'],
  buckets,
});

export const deliverySeconds = new Histogram({
  name: 'waggle_delivery_delay_seconds',
  help: 'From storing an event to handing it to its rooms',
  buckets,
});

export const requestSeconds = new Histogram({
  name: 'waggle_request_seconds',
  help: 'How long HTTP requests took',
  labelNames: ['method', 'status'],
  buckets,
});

export const nameIndexBytes = new Gauge({
  name: 'waggle_name_index_bytes',
  help: 'The memory that the index of names in code takes',
});

export const nameIndexFiles = new Counter({
  name: 'waggle_name_index_files_total',
  help: 'How many files have been read into that index',
});
