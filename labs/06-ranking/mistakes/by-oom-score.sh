# Rank by oom_score_adj.
# fails: order
# says: guides the kernel
kubelab answer order {{ names[1] }},{{ names[2] }},{{ names[0] }},{{ names[4] }},{{ names[3] }}
