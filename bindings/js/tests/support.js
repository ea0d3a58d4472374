import { Engine } from "../dist/index.js";

export async function engineWith(text, options) {
    const engine = await Engine.create(options);
    engine.consultText(text);
    return engine;
}

/** The value of X in each answer. */
export async function all(engine, ...query) {
    const values = [];
    for await (const { X } of engine.query(...query)) values.push(X);
    return values;
}
