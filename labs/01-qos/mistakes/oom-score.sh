# Read oom_score.
# fails: scores
# says: That is oom_score
kubelab answer api.oom_score_adj "$(kubectl exec api -- cat /proc/1/oom_score)"
