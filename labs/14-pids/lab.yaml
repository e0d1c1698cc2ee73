title: Evicted with room to spare
namespace: platform
revision: 1
needs: [own-pids, services]
conceals: [deaths]
answers:
  signal: {kind: word, ask: "Which of the kubelet's eviction signals crossed its threshold?"}
  culprit: {kind: word, ask: "Which Deployment used that resource up?"}
replay: [kubelet, deployments/*, replicasets/*, pods/*]
variants: # the two Deployments, and the threads that the healthy one needs
  - {agent: log-shipper, app: orders, threads: 60}
  - {agent: node-agent, app: billing, threads: 45}
  - {agent: scanner, app: search, threads: 80}
  - {agent: tracer, app: cart, threads: 70}
  - {agent: collector, app: login, threads: 50}
  - {agent: backup-agent, app: stock, threads: 90}
  - {agent: profiler, app: reviews, threads: 55}
  - {agent: auditor, app: catalog, threads: 75}
