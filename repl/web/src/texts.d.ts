// The bundler gives a rule file as its text.
declare module "*.pl" {
    const text: string;
    export default text;
}
