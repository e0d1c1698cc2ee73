title: The server that dies whole
namespace: web
revision: 1
needs: [services]
answers:
  worker: {kind: size, ask: "About how much memory does one worker take once it has served a request?"}
  file: {kind: word, ask: "Which file of the cgroup makes the kernel kill all of its processes, and not one?"}
replay: [deployments/*, replicasets/*, pods/*, services/*]
variants: # the workers at the start, the Mi of each, the limit in Mi, and the milliseconds that a request takes
  - {app: api, workers: 8, size: 24, limit: 144, delay: 500}
  - {app: render, workers: 9, size: 20, limit: 140, delay: 700}
  - {app: quotes, workers: 8, size: 32, limit: 184, delay: 500}
  - {app: invoices, workers: 10, size: 28, limit: 192, delay: 700}
  - {app: search, workers: 7, size: 36, limit: 168, delay: 500}
  - {app: routes, workers: 12, size: 16, limit: 120, delay: 700}
  - {app: booking, workers: 8, size: 30, limit: 176, delay: 500}
  - {app: export, workers: 9, size: 26, limit: 180, delay: 700}
