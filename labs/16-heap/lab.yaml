title: Two Java services, two deaths
namespace: finance
revision: 1
needs: [java]
conceals: [deaths]
answers:
  ledger: {kind: word, ask: "Who ends ledger: the kernel or the jvm?", choices: &killers [[kernel, oom-killer, linux], [jvm, java]]}
  reports: {kind: word, ask: "Who ends reports: the kernel or the jvm?", choices: *killers}
replay: [deployments/*, replicasets/*, pods/*]
variants: # in Mi: ledger's limit and -Xmx, its records and its buffers; reports' limit and its records
  - {small: 192, ledger: 48, buffers: 32, large: 512, reports: 150}
  - {small: 176, ledger: 40, buffers: 32, large: 528, reports: 155}
  - {small: 208, ledger: 56, buffers: 40, large: 544, reports: 160}
  - {small: 192, ledger: 44, buffers: 48, large: 560, reports: 165}
  - {small: 160, ledger: 36, buffers: 24, large: 512, reports: 145}
  - {small: 224, ledger: 60, buffers: 48, large: 576, reports: 170}
  - {small: 184, ledger: 42, buffers: 36, large: 520, reports: 152}
  - {small: 200, ledger: 52, buffers: 28, large: 536, reports: 158}
