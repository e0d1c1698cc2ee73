# Read the policy for CPU instead of memory.
# fails: prediction
kubelab answer restarts {{ "queue" if restarts == "cache" else "cache" }}
