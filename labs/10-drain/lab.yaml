title: The drain that hangs
namespace: shop
revision: 1
needs: [second-node]
replay: [nodes/*, services/*, poddisruptionbudgets/*, deployments/*, replicasets/*, pods/*]
variants: # the Deployment's name, and a budget that allows no disruption of three pods
  - {app: web, field: minAvailable, value: 3}
  - {app: cart, field: maxUnavailable, value: 0}
  - {app: search, value: 70%}
  - {app: login, value: 100%}
  - {app: catalog, field: maxUnavailable, value: 0%}
  - {app: reviews, value: 80%}
  - {app: basket}
  - {app: stock, value: 67%}
