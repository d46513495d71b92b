// The page's address keeps the moment, and each switch that is not as it starts, for reloads and
// links: replay.html#step=21&fold=on.

const switches = () => [...document.querySelectorAll("#tree-tools [type=checkbox]")];
const onOrOff = (checked) => (checked ? "on" : "off");

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return {
    moment: /^\d+$/.test(fields.get("step")) ? Number(fields.get("step")) : 0,
    flipped: switches().filter((box) => fields.get(box.id) === onOrOff(!box.defaultChecked)),
  };
}

// Browsers ignore a page that changes its address more than 100 times in ten seconds.
const address = { changes: [], moment: 0, timer: null };

function putInAddress(moment) {
  const now = performance.now();
  address.moment = moment;
  address.changes = address.changes.filter((time) => time > now - 10_000);
  if (address.changes.length < 50) {
    address.changes.push(now);
    writeAddress();
  } else {
    address.timer ??= setTimeout(writeAddress, 300);
  }
}

function writeAddress() {
  clearTimeout(address.timer);
  address.timer = null;
  const fields = new URLSearchParams({ step: address.moment });
  for (const { id, checked, defaultChecked } of switches()) {
    if (checked !== defaultChecked) fields.set(id, onOrOff(checked));
  }
  try {
    history.replaceState(null, "", `#${fields}`);
  } catch {
    // A notebook's frame has no address of its own.
  }
}
