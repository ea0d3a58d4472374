// The rules' standard streams.
import { type Pointer, Status } from "./c_api.js";
import { utf8 } from "./instance.js";
import type { Session } from "./session.js";

export interface Streams {
    /** Takes what rules write. By default that goes to Node's standard output, or else to the console. */
    output?: (text: string) => void;
    /** The same for `user_error`. */
    errors?: (text: string) => void;
    /** Gives the next text for rules to read, or "" at the end. By default they have no input. */
    input?: () => string;
}

export function connect(session: Session, streams: Streams): void {
    const { instance, engine } = session;
    const { c } = instance;
    const redirect = (install: typeof c.cornet_redirect_input, work: (bytes: Pointer, size: number) => void) => {
        const callback = (bytes: Pointer, size: number) => {
            try {
                work(bytes, size);
                return Status.ok;
            } catch (error) {
                return session.caller.fail(error);
            }
        };
        session.call(() => install(engine, instance.callbacks.stream, instance.keep(callback)));
    };
    const writer = (write: (text: string) => void) => {
        const decoder = new TextDecoder("utf-8", { ignoreBOM: true }); // which keeps a character that is cut in two
        return (bytes: Pointer, size: number) => write(decoder.decode(instance.bytes(bytes, size), { stream: true }));
    };
    redirect(c.cornet_redirect_output.bind(c), writer(streams.output ?? standard("stdout", "log")));
    redirect(c.cornet_redirect_errors.bind(c), writer(streams.errors ?? standard("stderr", "warn")));

    const { input } = streams;
    if (input === undefined) return;
    let unread: Uint8Array = new Uint8Array();
    redirect(c.cornet_redirect_input.bind(c), (bytes, size) => {
        if (unread.length === 0) unread = utf8(input());
        const part = unread.subarray(0, instance.word(size));
        unread = unread.subarray(part.length);
        instance.bytes(bytes, part.length).set(part);
        instance.setWord(size, part.length);
    });
}

function standard(stream: "stdout" | "stderr", method: "log" | "warn"): (text: string) => void {
    const file = (globalThis as { process?: Partial<NodeJS.Process> }).process?.[stream];
    return file !== undefined ? (text) => file.write(text) : (text) => console[method]("%s", text.replace(/\n$/, ""));
}
