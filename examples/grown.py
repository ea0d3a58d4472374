"""Rules over facts from Python, with a Python function as a predicate."""

import cornet

engine = cornet.Engine()
engine.consult_text("grown(P) :- age(P, A), A >= 18.")
engine.add_facts("age", [("ann", 61), ("bo", 9)])
engine.define("shout", lambda text: text.upper())  # shout/2
for answer in engine.query("grown(P), shout(P, S)"):
    print(answer["S"])
try:
    engine.ask("repeat, fail", time=0.1)
except cornet.BudgetError as error:
    print(error)
