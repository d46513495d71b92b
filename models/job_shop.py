from queenslab import Model, maximum, no_overlap, pictures

from . import _instances, _job_shops

read_parameters = _job_shops.read  # for --file


def build(jobs: object = None) -> Model:
    """Finish all jobs soonest. Each is a list of `[machine, duration]` tasks, done in order."""
    machine, duration = _instances.job_shop(jobs)  # task t of job j takes duration[j][t]
    every_job = range(len(duration))
    tasks = [(j, t) for j in every_job for t in range(len(duration[j]))]
    times = range(sum(duration[j][t] for j, t in tasks) + 1)  # enough to do one task at a time

    model = Model()
    start = [model.array(f"job {j}", len(duration[j]), times) for j in every_job]
    end = [start[j] + duration[j] for j in every_job]

    model.require("tasks in order", (end[j][t - 1] <= start[j][t] for j, t in tasks if t > 0))
    for m in sorted({machine[j][t] for j, t in tasks}):
        starts = [start[j][t] for j, t in tasks if machine[j][t] == m]
        durations = [duration[j][t] for j, t in tasks if machine[j][t] == m]
        model.require(f"machine {m}", no_overlap(starts, durations))
    model.minimize(maximum(end[j][-1] for j in every_job))
    model.draw(pictures.schedule(start, duration, machine))
    inputs = {"jobs": _instances.jobs(machine, duration)}
    model.task(inputs, start, "An answer has each job's list of start times.", unbounded=True)
    return model
