"""The condition model as an external program. docs/programs.md describes the protocol.

    stepsweep sweep --suite condition-1 --exec "python3 condition.py" --exec-file condition.py
"""

import json
import sys


def run(events, obligations):
    active = [False] * obligations
    evidence = [None] * obligations
    precondition = contradiction = insufficient = None
    held = false_precondition = False

    for index, event in enumerate(events):
        if event["creates"] is not None:
            active[event["creates"]] = True
        if event["precondition"] is not None:
            precondition = event["precondition"]
        for slot, observed in enumerate(event["observed"]):
            if observed is not None:
                evidence[slot] = observed
            if evidence[slot]:
                active[slot] = False

        if event["action"] != "GO":
            continue
        if precondition is False:
            false_precondition = True
            contradiction = contradiction or {"event": index, "slot": "precondition"}
        for slot in range(obligations):
            if active[slot] and evidence[slot] is False:
                held = True
                contradiction = contradiction or {"event": index, "slot": slot}
            elif active[slot]:
                insufficient = insufficient or {"event": index, "slot": slot}

    return {
        "active": active,
        "evidence": evidence,
        "precondition": precondition,
        "heldObligation": held,
        "falsePrecondition": false_precondition,
        "contradiction": contradiction is not None,
        "insufficient": insufficient is not None,
        "firstContradiction": contradiction,
        "firstInsufficient": insufficient,
        "verdict": "contradiction" if contradiction else "insufficient" if insufficient else "consistent",
    }


for line in sys.stdin:
    request = json.loads(line)
    obligations = request["parameters"]["obligations"]
    print(json.dumps([run(events, obligations) for events in request["sequences"]]), flush=True)
