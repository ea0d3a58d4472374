// The page's side of the worker.
import type { Reply, Request, Service } from "./worker.ts";

/** What a call ends with that `stop` has ended. */
export class Stopped extends Error {}

/** A query stops at once, but a load or one long builtin does not look up. After this long, its worker is ended. */
const patienceMilliseconds = 1500;

export class Client {
    onOutput?: (text: string, isError: boolean) => void;
    /** Told when the worker has ended, and with it all that was loaded. */
    onLoss?: () => void;

    #worker?: Worker;
    readonly #pending = new Map<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }>();
    #lastId = 0;
    #stopping = Promise.resolve();

    call<Method extends keyof Service>(
        method: Method,
        ...args: Parameters<Service[Method]>
    ): ReturnType<Service[Method]> {
        const id = ++this.#lastId;
        const result = new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
        (this.#worker ??= this.#start()).postMessage({ id, method, args } satisfies Request);
        return result as ReturnType<Service[Method]>;
    }

    /** Ends the calls under way now, and settles when the worker is free for more. */
    stop(): Promise<void> {
        this.#stopping = this.#stopping.then(async () => {
            if (this.#worker === undefined) return;
            this.#rejectAll(new Stopped());
            const timer = setTimeout(() => this.close(), patienceMilliseconds);
            await this.call("stop").catch(() => undefined);
            clearTimeout(timer);
        });
        return this.#stopping;
    }

    close(why: Error = new Stopped()): void {
        this.#worker?.terminate();
        this.#worker = undefined;
        this.onLoss?.();
        this.#rejectAll(why);
    }

    #rejectAll(why: Error): void {
        for (const { reject } of this.#pending.values()) reject(why);
        this.#pending.clear();
    }

    #start(): Worker {
        const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
        worker.addEventListener("error", () =>
            this.close(new Error("The engine could not start. Try loading the page again.")),
        );
        worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
            if ("output" in data) return this.onOutput?.(data.output, data.isError);
            const call = this.#pending.get(data.id);
            this.#pending.delete(data.id);
            if ("error" in data) call?.reject(new Error(data.error));
            else call?.resolve(data.result);
        });
        return worker;
    }
}
