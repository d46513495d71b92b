// Holds the current moment, and keeps every pane and control in step with it.

class Player {
  constructor(panes, timeline, layout) {
    Object.assign(this, { panes, timeline, layout, moment: 0, frame: null });
    this.reach = 0; // trees are kept, faintly, as far as this moment: going back loses nothing
  }

  get playing() {
    return this.frame !== null;
  }

  /** Any move by hand ends the playing. */
  go(moment, { forget = false } = {}) {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    if (forget) this.reach = 0;
    this.show(moment);
  }

  toggle() {
    if (this.playing) return this.go(this.moment);
    if (this.moment === this.timeline.last) this.go(0, { forget: true });
    let [before, owed] = [performance.now(), 1];
    const advance = (now) => {
      // A hidden tab gets no frames, and should not leap ahead when it is shown again.
      owed += (clamp(now - before, 0, 250) / 1000) * byId("speed").value;
      before = now;
      const moment = this.moment + Math.floor(owed);
      owed %= 1;
      if (moment >= this.timeline.last) return this.go(moment);
      this.frame = requestAnimationFrame(advance);
      if (moment > this.moment) this.show(moment);
    };
    advance(before);
  }

  show(moment = this.moment) {
    const { panes, timeline } = this;
    const next = clamp(moment, 0, timeline.last);
    if (next !== this.moment) {
      for (const pane of panes) pane.asked = null;
      putInAddress(next);
    }
    this.moment = next;
    this.reach = Math.max(this.reach, this.moment);
    for (const pane of panes) {
      const position = timeline.position(pane.search, this.moment);
      pane.show(position, this.playing);
      const reach = timeline.position(pane.search, this.reach).step;
      pane.tree.arrange(position.step, reach, byId("fold").checked);
    }
    this.showControls();
    this.layout.settle();
    this.drawTrees();
  }

  drawTrees() {
    const { panes } = this;
    const { element } = panes[0].tree;
    const { width, height } = element.getBoundingClientRect();
    const em = parseFloat(getComputedStyle(element).fontSize);
    const columns = largest(panes.map(({ tree }) => tree.columns));
    const depth = largest(panes.map(({ search }) => search.depth));
    const widestLabel = largest(panes.map(({ tree }) => tree.widestLabel));
    const scale = { width, height, em, columns, depth, widestLabel, whole: byId("whole").checked };
    for (const { tree } of panes) tree.draw(scale);
  }

  showControls() {
    const { moment, timeline: { last } } = this;
    const position = `${figure(moment)} of ${figure(last)}`;
    Object.assign(byId("slider"), { max: last, value: moment, ariaValueText: position });
    setText(byId("position"), position);
    setText(byId("play"), this.playing ? "Pause" : "Play");
    // A button that was really disabled would drop the keyboard's focus.
    const backward = ["restart", "previous-solution", "back"];
    for (const id of backward) byId(id).ariaDisabled = moment === 0;
    for (const id of ["forward", "next-solution", "end"]) byId(id).ariaDisabled = moment === last;
  }
}
