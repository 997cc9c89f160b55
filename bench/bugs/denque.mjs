// denque 2.1.0: `remove` loses items once the ring buffer has grown and wrapped. The project's own lock file pins it.
export { default } from '../../examples/packages/queue.ts';
