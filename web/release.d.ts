/** What tools/site/build.py tells the service worker. */
declare const release: {
  folder: string;
  /** The text of this release's index.html. */
  front: string;
  /** The files that work offline after one visit. */
  kept: string[];
  /** Of the parts, so that a damaged download is never kept. */
  hashes: Record<string, string>;
};
