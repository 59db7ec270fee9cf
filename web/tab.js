// Which kept work is this tab's. The note lasts through a reload, and no other tab sees it.

/** @typedef {{work: string, isOwn: boolean}} Note */

const NO_WORK = { work: "", isOwn: false };
/** Work belongs to the link that it began from. */
const key = () => `learnscope ${location.pathname}${location.hash}`;
let current = "";

/** @param {Note} note */
function write(note) {
  try {
    sessionStorage.setItem(key(), JSON.stringify(note));
  } catch {
    // Storage is forbidden, which the worker finds too, and reports.
  }
}

/** @param {string} work The name of its file. */
function noteWork(work) {
  current = work;
  write({ work, isOwn: false });
}

/** @returns {Note} */
export function workToResume() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (location.hash && arrival?.type === "navigate") return NO_WORK; // a link wins
  try {
    const note = JSON.parse(sessionStorage.getItem(key()) ?? "null") ?? NO_WORK;
    noteWork(note.work);
    return note;
  } catch {
    return NO_WORK;
  }
}

// A duplicated tab gets a copy of the note, and must not write to the same file. So the file is
// handed on only by a page that is leaving.
let hasWritten = false;
window.addEventListener("pagehide", () => write({ work: current, isOwn: hasWritten }));
window.addEventListener("pageshow", ({ persisted }) => persisted && noteWork(current));

/** @param {string} work A file that this page has just stored. */
export function noteStored(work) {
  hasWritten = true;
  noteWork(work);
}

/** Work that kills Python as it opens must not be opened again unasked. */
export function noteDeath() {
  if (!hasWritten) noteWork("");
}
