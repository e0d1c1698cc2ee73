title: Pending on an idle node
namespace: analytics
revision: 1
answers:
  holder: {kind: names, ask: "Which Deployment holds the room that ingest needs?"}
replay: [deployments/*, replicasets/*, pods/archive-*, pods/ingest-*, pods/notebook-*, limitranges/*]
variants: # in Mi: what archive requests and really uses, what ingest requests, and the namespace's defaults
  - {held: 1536, use: 60, ingest: 512, request: 48, limit: 96}
  - {held: 1500, use: 24, ingest: 600, request: 32, limit: 80}
  - {held: 1400, use: 130, ingest: 640, request: 64, limit: 128}
  - {held: 1600, use: 40, ingest: 400, request: 40, limit: 112}
  - {held: 1450, use: 100, ingest: 550, request: 56, limit: 144}
  - {held: 1650, use: 32, ingest: 350, request: 24, limit: 64}
  - {held: 1350, use: 160, ingest: 700, request: 72, limit: 160}
  - {held: 1550, use: 80, ingest: 450, request: 36, limit: 72}
