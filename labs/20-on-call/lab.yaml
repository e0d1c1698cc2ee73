title: On call
namespace: production
revision: 1
needs: [services]
conceals: [deaths]
answers:
  cart:
    kind: word
    ask: "What is wrong with cart?"
    choices: &causes [[leak], [workers], [volume], [request], [nothing, none, harmless]]
  cart.layer:
    kind: word
    ask: "Which layer stops cart?"
    choices: &layers [[kernel], [kubelet], [scheduler], [api-server], [none, nothing]]
  search: {kind: word, ask: "What is wrong with search?", choices: *causes}
  search.layer: {kind: word, ask: "Which layer stops search?", choices: *layers}
  checkout: {kind: word, ask: "What is wrong with checkout?", choices: *causes}
  checkout.layer: {kind: word, ask: "Which layer stops checkout?", choices: *layers}
replay: [deployments/*, replicasets/*, pods/*, services/*, resourcequotas/*]
variants: # what each service has: two faults, and an oddity that is none
  - {cart: workers, search: cache, checkout: quota}
  - {cart: cpu, search: leak, checkout: stumble}
  - {cart: cache, search: volume, checkout: cpu}
  - {cart: leak, search: quota, checkout: cache}
  - {cart: stumble, search: workers, checkout: volume}
  - {cart: quota, search: stumble, checkout: volume}
  - {cart: volume, search: cache, checkout: leak}
  - {cart: stumble, search: cpu, checkout: workers}
