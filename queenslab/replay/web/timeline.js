// One clock for all the searches. It runs in laps, each ending at a solution: every search takes
// a step at each moment until it has finished the lap, and then waits for the slowest. A program
// with no board shows no solutions, so it neither waits nor is waited for.

class Timeline {
  constructor(searches) {
    const paced = searches.filter((search) => search.hasBoard);
    this.laps = [0]; // the moment at which each lap starts, and then the last moment
    const count = largest(searches.map((search) => search.solutionSteps.length)) + 1;
    for (let lap = 0; lap < count; lap++) {
      const lengths = paced.map((search) => lapStart(search, lap + 1) - lapStart(search, lap));
      this.laps.push(this.laps[lap] + largest(lengths));
    }
    this.last = largest([this.laps.pop(), ...searches.map((search) => search.last)]);
    this.laps.push(this.last);
  }

  lapAt(moment) {
    return this.laps.findLastIndex((start) => start <= moment);
  }

  /** The step that `search` has reached, and whether it is waiting there. */
  position(search, moment) {
    if (!search.hasBoard) return { step: Math.min(moment, search.last), waiting: false };
    const lap = this.lapAt(moment);
    const unhindered = lapStart(search, lap) + moment - this.laps[lap];
    const step = Math.min(unhindered, lapStart(search, lap + 1));
    return { step, waiting: step < unhindered && step < search.last };
  }

  momentOf(search, step) {
    const lap = search.solutionSteps.filter((solved) => solved < step).length;
    return this.laps[lap] + step - lapStart(search, lap);
  }

  nextSolution(moment) {
    return this.laps[this.lapAt(moment) + 1] ?? this.last;
  }

  previousSolution(moment) {
    return this.laps[this.lapAt(moment - 1)] ?? 0;
  }
}

function lapStart(search, lap) {
  return lap === 0 ? 0 : search.solutionSteps[lap - 1] ?? search.last;
}
