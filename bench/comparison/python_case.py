"""Usage: python_case.py PACKAGE-FOLDER JOB

Steps the dam break from Python, and prints the wall time and the number of steps. JOB is JSON.
"""
import json
import sys
import time

sys.path.insert(0, sys.argv[1])

import spume  # noqa: E402

job = json.loads(sys.argv[2])
sim = spume.Simulation("benchmark", set=job["set"], backend="cpu", threads=job["threads"])
start = time.perf_counter()
if job["one_by_one"]:
    for _ in range(job["steps"]):
        sim.advance(steps=1)
else:
    sim.advance(steps=job["steps"])
print(json.dumps({"seconds": time.perf_counter() - start, "steps": sim.state.steps}))
