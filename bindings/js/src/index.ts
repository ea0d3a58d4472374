export { Engine } from "./engine.js";
export type { EngineOptions, Explanation, ExplanationOptions } from "./engine.js";
export { BudgetError, ConversionError, CornetError, HaltError, LoadError, PrologError, UsageError } from "./errors.js";
export type { Message } from "./errors.js";
export type { PredicateOptions } from "./predicates.js";
export type { Answer, Bindings, Budget, QueryOptions } from "./query.js";
export { Float, PrologString, Rational, Term, Variable } from "./values.js";
export type { Value } from "./values.js";
