// Making elements. Every string becomes a text node or an attribute, and none is ever read as markup.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function filled<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
    }
    for (const child of children) if (child !== false && child !== undefined) element.append(child);
    return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Attributes = {},
    ...children: Child[]
): HTMLElementTagNameMap[Tag] {
    return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, ...children: Child[]): SVGElement {
    return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, action: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
    const made = html("button", { type: "button", ...attributes }, label);
    made.addEventListener("click", () => void action());
    return made;
}

export function counted(count: number, noun: string): string {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
