// Getting the WebAssembly module, which is compiled once for all engines.

export type WasmSource = URL | string | WebAssembly.Module;

const compiled = new Map<string, Promise<WebAssembly.Module>>();

export function wasmModule(source: WasmSource = new URL("cornet.wasm", import.meta.url)): Promise<WebAssembly.Module> {
    if (typeof source !== "string" && !(source instanceof URL)) return Promise.resolve(source);
    const address = String(source);
    const module = compiled.get(address) ?? compile(address);
    compiled.set(address, module);
    module.catch(() => compiled.delete(address)); // so that the next engine tries again
    return module;
}

async function compile(address: string): Promise<WebAssembly.Module> {
    if (address.startsWith("file:")) {
        // Unlike an import, this does not send a bundler looking for Node's modules.
        return WebAssembly.compile(process.getBuiltinModule("node:fs").readFileSync(new URL(address)));
    }
    // compileStreaming would need the server to know WebAssembly's media type.
    const response = await fetch(address);
    if (!response.ok) throw new Error(`Cornet could not fetch ${address}: status ${response.status}`);
    return WebAssembly.compile(await response.arrayBuffer());
}
