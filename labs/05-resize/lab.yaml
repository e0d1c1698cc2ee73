title: Resize CPU in place
namespace: resize
revision: 1
answers:
  restarts: {kind: names, ask: "Which container of pod worker restarts when its memory is resized?"}
replay: [pods/api, pods/worker]
variants: # api's CPU in millicores; the limit of each of worker's containers in Mi; the container that restarts
  - {cpu: 200, new_cpu: 400, memory: 64, new_memory: 96, restarts: cache}
  - {new_cpu: 350, new_memory: 128, restarts: queue}
  - {cpu: 250, new_cpu: 500, new_memory: 80}
  - {new_cpu: 300, new_memory: 112, restarts: queue}
  - {cpu: 300, new_cpu: 450, new_memory: 144}
  - {cpu: 300, new_cpu: 700, new_memory: 160, restarts: queue}
  - {cpu: 250, new_cpu: 600, new_memory: 176}
  - {cpu: 300, new_cpu: 550, new_memory: 192, restarts: queue}
