// The loader that Emscripten writes beside cornet.wasm, under the name that the bundler knows it by.
declare module "emscripten-loader" {
    export default function start(hooks: {
        wasmMemory: WebAssembly.Memory;
        instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void;
    }): Promise<unknown>;
}
