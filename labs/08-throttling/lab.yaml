title: Slow but alive
namespace: checkout
revision: 1
answers:
  counter: {kind: word, ask: "Which counter of cpu.stat shows that pricing is being held back?"}
  quota: {kind: integer, ask: "For how many microseconds of each period could pricing run at the start?"}
replay: [deployments/*, replicasets/*, pods/pricing-*, pods/indexer-*, limitranges/*]
variants: # in millicores: pricing's limit at the start, and the request of its neighbour
  - {limit: 350, neighbour: 200}
  - {limit: 320, neighbour: 80}
  - {limit: 380, neighbour: 260}
  - {limit: 330, neighbour: 125}
  - {limit: 360, neighbour: 100}
  - {limit: 340, neighbour: 160}
  - {limit: 310, neighbour: 60}
  - {limit: 370, neighbour: 330}
