title: Restarts since the release
namespace: releases
revision: 1
needs: [services]
answers:
  minutes: {kind: integer, ask: "With a limit of 1Gi, for how many minutes would the release at the start live?"}
replay: [deployments/*, replicasets/*, pods/*, services/*]
variants: # the major version, the last good one of five releases, and the Ki that a request leaks in the latest
  - {app: orders, major: 2, good: 2, leak: 600}
  - {app: basket, major: 5, good: 1, leak: 500}
  - {app: pricing, major: 1, good: 2, leak: 440}
  - {app: tickets, major: 7, good: 1, leak: 680}
  - {app: accounts, major: 3, good: 2, leak: 560}
  - {app: delivery, major: 4, good: 1, leak: 400}
  - {app: coupons, major: 6, good: 2, leak: 480}
  - {app: returns, major: 9, good: 1, leak: 640}
