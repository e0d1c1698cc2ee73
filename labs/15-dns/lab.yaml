title: Everything is down at once
namespace: tenants
revision: 1
needs: [services]
conceals: [deaths]
answers:
  culprit: {kind: word, ask: "Which Deployment's failure is behind all the others?"}
replay: [deployments/*, replicasets/*, pods/*, services/*, configmaps/*]
variants: # the tenants whose names are looked up, CoreDNS's limit in Mi, and the shop's Service
  - {tenants: 150, limit: 24, app: web}
  - {tenants: 140, limit: 22, app: store}
  - {tenants: 160, limit: 26, app: portal}
  - {tenants: 145, limit: 23, app: shop}
  - {tenants: 155, limit: 25, app: front}
  - {tenants: 150, limit: 22, app: market}
  - {tenants: 140, limit: 24, app: site}
  - {tenants: 160, limit: 23, app: gateway}
