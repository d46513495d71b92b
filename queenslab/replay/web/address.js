// The moment is kept in the page's address, as in replay.html#step=21, for reloads and links.

const momentInAddress = () => Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0);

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
  try {
    history.replaceState(null, "", `#step=${address.moment}`);
  } catch {
    // A notebook's frame has no address of its own.
  }
}
