// Preloaded into each measured process. maxRSS is in KiB and covers all threads.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => require('node:fs').writeSync(2, `\npeak-memory ${process.resourceUsage().maxRSS}\n`))
}
