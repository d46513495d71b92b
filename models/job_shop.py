from queenslab import Model, maximum, no_overlap

from ._instances import job_shop


def build(jobs: object = None) -> Model:
    """Finish all jobs soonest. Each is a list of `[machine, duration]` tasks, done in order."""
    jobs = job_shop(jobs)
    tasks = {(j, t): task for j, job in enumerate(jobs) for t, task in enumerate(job)}
    horizon = sum(duration for _, duration in tasks.values())
    model = Model()
    start = [model.array(f"job {j}", len(job), range(horizon + 1)) for j, job in enumerate(jobs)]
    end = [start[j] + [duration for _, duration in job] for j, job in enumerate(jobs)]
    model.require("tasks in order", (e[:-1] <= s[1:] for s, e in zip(start, end, strict=True)))
    for machine in sorted({machine for machine, _ in tasks.values()}):
        its = [(start[j][t], duration) for (j, t), (m, duration) in tasks.items() if m == machine]
        model.require(f"machine {machine}", no_overlap(*zip(*its, strict=True)))
    model.minimize(maximum(ends[-1] for ends in end))
    return model
