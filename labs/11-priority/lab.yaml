title: Who goes first?
namespace: orders
revision: 1
replay: [priorityclasses/*, deployments/*, replicasets/*, pods/db-*, pods/render-*, pods/report, pods/migration]
variants: # the priorities of render and of the migration, between which the learner's must lie
  - {low: 100, high: 1000}
  - {low: 2000, high: 3000}
  - {low: 5000, high: 8000}
  - {low: 10000, high: 15000}
  - {low: 20000, high: 40000}
  - {low: 50000, high: 90000}
  - {low: 100000, high: 200000}
  - {low: 500000, high: 900000}
