// Sharing the thread between queries and the event loop.
//
// All queries of all engines draw on one slice of time. When that is spent they queue, and each turn of the event loop
// starts a new slice for one of them. However many there are, the loop therefore waits no longer than a slice.

const sliceMilliseconds = 4;
let sliceEnd = 0;
let queue = Promise.resolve();

/** What is left of the slice, which may be less than nothing. */
export function secondsLeft(): number {
    return (sliceEnd - performance.now()) / 1000;
}

export function nextSlice(): Promise<void> {
    queue = queue.then(nextTask).then(() => {
        sliceEnd = performance.now() + sliceMilliseconds;
    });
    return queue;
}

/** Not setTimeout, which waits for milliseconds, and far longer in a hidden tab. */
function nextTask(): Promise<unknown> {
    return new Promise((resolve) => {
        if (typeof setImmediate === "function") return void setImmediate(resolve);
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(port1.close());
        port2.postMessage(null);
    });
}
