# Mix up the two things that are called eviction.
# fails: {{ drain }}
# says: its conditions
kubelab answer {{ drain }} pressure
kubelab answer {{ eviction }} eviction-api
