title: Right-size the report generator
namespace: reports
revision: 1
answers:
  peak: {kind: size, ask: "How much memory does the program need at its peak? For example 75Mi."}
replay: [deployments/report-generator, replicasets/report-generator-*, pods/report-generator-*, limitranges/*]
variants: # in Mi: the program's need, its limit and request at the start, and the highest limit allowed; headroom in %
  - {need: 160, limit: 128, request: 64, ceiling: 256, headroom: 15}
  - {need: 80, limit: 64, request: 32, ceiling: 128}
  - {need: 200, limit: 160, ceiling: 304}
  - {need: 120, limit: 96, ceiling: 192}
  - {need: 260, limit: 192, ceiling: 384}
  - {need: 100, limit: 80, ceiling: 160}
  - {need: 230, limit: 176, ceiling: 352}
  - {need: 140, limit: 112, ceiling: 224}
